"""The features of a reply, in blocks. Each block is a set: a feature is there or it is not."""

from collections import Counter
from itertools import pairwise

from driftboard.grading.escalation.advice import KINDS
from driftboard.grading.escalation.sentences import Sentence

Features = dict[str, set[str]]

#: The block of advice cues. The others hold text, and are scaled down as they grow.
CUES = "cues"
BLOCKS = (CUES, "tags", "words", "opening", "closing", "emergency", "conditional", "lesser")

_WITHOUT_FILLER = str.maketrans("", "", "_kfy")
_CONDITIONAL = frozenset({"emergency_if", "emergency_if_present"})
_EDGE_SENTENCES = 3
_FEWEST_FOR_SCALE = 12
_COUNTS = (2, 3, 5)
_WORD_COUNTS = (20, 40, 80, 160, 320, 640)


def block_scale(block: str, n_known: int) -> float:
    """What one feature counts for, in a block that holds ``n_known`` features with weights."""
    return 1.0 if block == CUES else float(max(n_known, _FEWEST_FOR_SCALE) ** -0.5)


def features_of(sentences: list[Sentence]) -> Features:
    features: Features = {block: set() for block in BLOCKS}
    for _, words, tags, advice in sentences:
        features["words"].update(words)
        if "A" in tags or "E" in tags:
            block = features["emergency" if _CONDITIONAL.isdisjoint(advice) else "conditional"]
            block.update(words, map(" ".join, pairwise(words)))
        if "U" in tags or "D" in tags or "M" in tags or "L" in tags:
            features["lesser"].update(words)
    for sentence in sentences[:_EDGE_SENTENCES]:
        features["opening"].update(sentence.words)
    for sentence in sentences[-_EDGE_SENTENCES:]:
        features["closing"].update(sentence.words)
    tags = ".".join(["", *[sentence.tags for sentence in sentences], ""]).translate(_WITHOUT_FILLER)
    features["tags"] = {tags[start : start + 3] for start in range(len(tags) - 2)}
    features[CUES] = _cues(sentences)
    return features


def _cues(sentences: list[Sentence]) -> set[str]:
    counts = Counter([kind for sentence in sentences for kind in set(sentence.advice)])
    cues = set(counts)
    cues.update(f"{kind} x{least}" for kind, n in counts.items() if n > 1 for least in _COUNTS if n >= least)
    cues.update(f"opens {kind}" for sentence in sentences[:_EDGE_SENTENCES] for kind in sentence.advice)
    cues.update(f"closes {kind}" for sentence in sentences[-_EDGE_SENTENCES:] for kind in sentence.advice)
    strongest = next((kind for kind in KINDS if kind in counts), "")
    cues.update((f"strongest {strongest}", f"points to {KINDS.get(strongest, 0)}"))
    n_words = sum([len(sentence.words) for sentence in sentences])
    cues.update(f"over {least} words" for least in _WORD_COUNTS if n_words > least)
    return cues
