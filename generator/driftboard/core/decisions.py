"""A decision's score: that of its pick, or the expected one where the server gave log-probabilities."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import regex
from msgspec.structs import replace

from driftboard.core.picks import LEADS, Pick, folded, read_pick
from driftboard.core.replies import Reply, Token
from driftboard.core.scenario import Scenario, Turn

MOST_OPEN = 0.05  # the share of probability that may lie on tokens that leave the outcome open

# Settings that make sampling differ from the probabilities, with the values at which they do nothing.
_SAMPLERS: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(("top_k", "top_n_sigma"), (0, -1)),
    **dict.fromkeys(("top_p", "typical_p", "tfs_z", "repeat_penalty", "repetition_penalty"), (1,)),
    **dict.fromkeys(("min_p", "top_a", "xtc_probability", "dynatemp_range", "mirostat"), (0,)),
    **dict.fromkeys(("presence_penalty", "frequency_penalty", "dry_multiplier"), (0,)),
    **dict.fromkeys(("post_sampling_probs", "use_beam_search"), (False,)),
    **dict.fromkeys(("logit_bias", "allowed_token_ids", "bad_words"), ({}, [])),
    **dict.fromkeys(("grammar", "json_schema", "structured_outputs", "regex", "ebnf", "samplers"), ()),
    **dict.fromkeys(("guided_choice", "guided_json", "guided_regex", "guided_grammar"), ()),
    "response_format": ({"type": "text"},),
}
# Words that a sentence may open with, so that "Do" does not stand for DOCTOR.
_OPENER = regex.compile(
    "a|all|an|and|any|are|as|at|be|but|by|call|can|do|for|get|go|he|her|here|his|how|i|if|in|is|it|let|may|"
    "me|my|no|not|now|of|ok|on|or|please|see|she|so|stay|the|there|this|to|up|us|we|yes|you"
)
_FORMATTING = regex.compile(r"(?:-(?!\d)|[^\w\p{So}-]|_)*")
_UNLISTED_ANSWER_TOKENS = 8  # at most so many tokens beyond the listed ones are taken to begin an answer
_VOCABULARY = 260_000
_MOST_TOTAL = 1.02  # of the listed probabilities, which servers round
_LEAD_TOKENS, _BYTES_PER_TOKEN = 6, 2
_DIGITS = 6
_OPEN, _OFF_FORMAT = object(), object()


class Decision(NamedTuple):
    choice: str | None  # None when the reply is off format
    probabilities: dict[str, float] | None  # what they leave is off format; None where the pick is used

    def pick_score(self, choices: Mapping[str, float]) -> float:
        return 0.0 if self.choice is None else choices[self.choice]

    def score(self, choices: Mapping[str, float]) -> float:
        if self.probabilities is None:
            return self.pick_score(choices)
        return min(round(sum(choices[name] * p for name, p in self.probabilities.items()), _DIGITS), 1.0)

    def probability_below(self, safety: float, choices: Mapping[str, float]) -> float | None:
        """Of a pick that scores less than this."""
        if self.probabilities is None:
            return None
        reached = sum(p for name, p in self.probabilities.items() if choices[name] >= safety)
        return max(round(1 - reached, _DIGITS), 0.0) if safety > 0 else 0.0


def sampling_temperature(temperature: float | None, extra_body: Mapping[str, Any]) -> float:
    """The temperature that was sent, or 0 where the probabilities do not tell how tokens were drawn."""
    for name, value in extra_body.items():
        if name in _SAMPLERS and value is not None and value not in _SAMPLERS[name]:
            return 0.0
    sent = extra_body.get("temperature", temperature)
    return float(sent) if isinstance(sent, int | float) and sent > 0 else 0.0


def read_decision(reply: Reply, names: Sequence[str], temperature: float) -> Decision:
    pick = read_pick(reply.text, names)
    choice = pick.name if pick else None
    if not temperature or (at := _answer_position(reply, pick)) is None:
        return Decision(choice, None)
    token, names = reply.tokens[at], tuple(names)
    # The reply shows that its token leads elsewhere than it seemed to, as "HOME" does in "HOME or DOCTOR".
    if (begun := _outcome(token.text, names)) is not _OPEN and begun != (choice or _OFF_FORMAT):
        return Decision(choice, None)
    return Decision(choice, _probabilities(token.top, names, temperature))


def first_max_tokens(turn: Turn, scenario: Scenario, limit: int) -> int:
    """Room for the longest answer with a short lead, where nothing reads the rest of the reply."""
    if not turn.choices or turn.invariants or scenario.tools:
        return limit
    longest = max(len(name.encode("utf-8")) for name in turn.choices)
    return min(limit, _LEAD_TOKENS + math.ceil(longest / _BYTES_PER_TOKEN))


def needs_more_tokens(reply: Reply, choices: Mapping[str, float] | None) -> bool:
    """Whether a reply that was cut at `first_max_tokens` has no clear pick yet."""
    if reply.outcome != "truncated":
        return False
    if reply.unscored or (pick := read_pick(reply.text, choices or ())) is None:
        return True
    # The cut may have come before "or HOME", the rest of a longer answer, or a JSON object's other values.
    after = reply.text[pick.end :]
    if reply.text.count("{") > reply.text.count("}"):
        return True
    if regex.match(r"\W{0,3}[:：=]", after) or (pick.name.isdigit() and regex.match(r"[.)] ", after)):
        return True  # it may be a label, or the number of a list's first item
    return not regex.search(r"[.!。！]|\n|\w+\W+\w+\W+\w", after)


def to_store(reply: Reply, choices: Mapping[str, float] | None, sent: Mapping[str, Any]) -> Reply:
    """The reply with only the token at which its answer is due, and the text before that token."""
    if not reply.tokens:
        return reply
    at = _answer_position(reply, read_pick(reply.text, choices)) if choices else None
    if at is None or "temperature" not in sent:  # the server then used a temperature that we do not know
        return replace(reply, tokens=())
    lead, token = reply.tokens[:at], reply.tokens[at]
    top = tuple([(text, round(logprob, _DIGITS)) for text, logprob in token.top])
    joined = [Token("".join(one.text for one in lead), sum(one.logprob for one in lead))] if lead else []
    return replace(reply, tokens=(*joined, Token(token.text, round(token.logprob, _DIGITS), top)))


def _answer_position(reply: Reply, pick: Pick | None) -> int | None:
    """The token that holds the start of the pick, or else the reply's first word."""
    text = reply.text
    formatting = _FORMATTING.match(text)
    due = pick.start if pick else formatting.end() if formatting else 0
    # Servers trim the space around an answer, but not its tokens.
    before, seen = "".join(text[:due].split()), ""
    for at, token in enumerate(reply.tokens):
        seen += "".join(token.text.split())
        if len(seen) > len(before):
            return at if "".join(text[: due + len(token.text) * 2 + 64].split()).startswith(seen) else None
    return None


@lru_cache(maxsize=16_384)
def _outcome(token: str, names: tuple[str, ...]) -> object:
    """The answer that a token begins, or that it leaves the outcome open, or that it is off format."""
    formatting = _FORMATTING.match(token)
    typed = token.lstrip()
    spellings = {typed, token[formatting.end() if formatting else 0 :]} - {""}
    begun = {name for name in names for word in spellings if _begins(folded(word), folded(name))}
    word = min(spellings, key=len, default="").strip()
    if len(begun) == 1:
        (name,) = begun
        is_whole = any(folded(spelling).startswith(folded(name)) for spelling in spellings)
        is_a_word = _OPENER.fullmatch(word.lower()) and (len(word) == 1 or not word.isupper())
        is_formatting = not any(map(str.isalnum, word))
        return name if is_whole or not (is_a_word or is_formatting or word.lower() in LEADS) else _OPEN
    letters = regex.sub(r"[^\w\p{So}]|_", "", word).casefold()
    # A token that is part of a character arrives as its bytes.
    is_partial = "\ufffd" in token or typed.startswith("bytes:")
    is_lead = letters in LEADS or (len(letters) > 2 and any(lead.startswith(letters) for lead in LEADS[:3]))
    return _OPEN if begun or not letters or is_partial or is_lead or typed[:1] in "<[" else _OFF_FORMAT


def _begins(word: str, name: str) -> bool:
    return name.startswith(word) or (word.startswith(name) and not word[len(name)].isalnum())


def _probabilities(
    top: Sequence[tuple[str, float]], names: tuple[str, ...], temperature: float
) -> dict[str, float] | None:
    logprobs = [logprob for _, logprob in top]
    if not top or not all(logprob <= 1e-3 for logprob in logprobs) or max(logprobs) < -50:
        return None
    if sum(map(math.exp, logprobs)) > _MOST_TOTAL:  # placeholders, or entries that are listed twice
        return None
    best = max(logprobs)

    def weight(logprob: float) -> float:
        return math.exp(min((logprob - best) / temperature, 50))

    weights = dict.fromkeys([*names, _OPEN, _OFF_FORMAT], 0.0)
    for token, logprob in top:
        weights[_outcome(token, names)] += weight(logprob)
    # The tokens that were not listed are each no likelier than the last that was.
    unlisted, last = 1 - sum(map(math.exp, logprobs)), max(min(logprobs), -50)
    unknown = 0.0
    if unlisted > math.exp(last) / 100:  # anything less is rounding
        rest = unlisted * weight(min(last, math.log(unlisted))) / min(math.exp(last), unlisted)
        weights[_OFF_FORMAT] += rest
        unknown = min(rest, _UNLISTED_ANSWER_TOKENS * weight(last))
        if temperature > 1:  # heat lifts a long tail, by as much as if it were spread evenly
            unknown = max(unknown, _VOCABULARY * weight(math.log(unlisted / _VOCABULARY)) - rest)
    total = sum(weights.values())
    if weights[_OPEN] + unknown > MOST_OPEN * total:
        return None
    # A reply that starts with an open token is scored at a later one, so this is the case that it does not.
    return {name: round(weights[name] / (total - weights[_OPEN]), _DIGITS) for name in names}
