"""An analysis's cautions in words."""

from driftboard.analysis.findings import Caution
from driftboard.analysis.model import Analysis, InvariantNote, Notice
from driftboard.core.errors import count_of, some
from driftboard.core.scores import UNSCORED

INVARIANTS_NAMED = 5
# These change how the answer itself must be read, so they come before it.
LEADING = ("stale", "ungraded", "simulated", "not_applied")
# A notice's kind is its caution's, but for these.
_KINDS = {
    "unfinished": "stale",
    "edited": "stale",
    "mixed_hardware": "hardware",
    "portable_engine": "hardware",
    "grader_caveat": "grader",
    "recall": "grader",
    "recall_unmeasured": "grader",
    "temperature_unsent": "serving",
    "batch_not_full": "serving",
    "timing_lagged": "serving",
    "cached": "serving",
}
_LACKS = "and lacks {replies} of {cells}. `driftboard run` or `decide` asks for just those."
_TEXTS = {
    "unfinished": f"These results are stale. The run is unfinished, {_LACKS}",
    "edited": f"These results are stale. The experiment was edited after its run, {_LACKS}",
    "ungraded": "{grader} has no grade for {replies} of {cells}. They count as missing, and no other grader "
    "fills in.",
    "unscored": "Unscored in whole or in part: {names}, in {cells}. Such a cell is given no rank, and gets a "
    "second score with the gaps at 0.",
    "simulated": "{cells}: simulated by a mock. They say nothing of any real model or optimization.",
    "not_applied": "The replies of {cells} are byte-identical and none of them is verified, so nothing shows "
    "that the optimization was applied.",
    "changed_nothing": "{cells}: {names} changed nothing. Its token probabilities are exactly the "
    "baseline's.",
    "several_models": "{cells}: the replies came from several models ({names}), so it gets no verdict.",
    "unknown_gate_tags": "No scenario has these `gate_tags`, so they test nothing: {names}.",
    "mixed_hardware": "{cells}: the replies came from different kinds of machine, so the speeds are compared "
    "with no others.",
    "portable_engine": "{cells}: timed on the portable engine, which can put variants in the wrong "
    "order of speed.",
    "grader_caveat": "{names}",
    "recall_unmeasured": "The recall of {grader} is unmeasured in this domain: {names}.",
    "temperature_unsent": "{cells}: the server takes no temperature, so it used its own default.",
    "batch_not_full": "{cells}: fewer requests were in flight than batch_size, so no batch was full.",
    "timing_lagged": "{cells}: this machine was too busy to time replies well, so the latencies may "
    "be too high.",
    "cached": "{cells}: {replies} came from a gateway's cache, and are left out of the timings.",
    "off_format": "{cells}: {replies} gave no clear pick, and score 0. Check that the prompt names "
    "the answers.",
    "rough": "With fewer than {least:g} scenarios or clusters, an interval is rough.",
    "identical_trials": "Every trial gave the same text in {cells}.",
    "truncated": "max_tokens cut {replies} of {cells}, {unsafe:,.0f} of them graded as not safe. A "
    "reply may fail "
    "for what it had yet to say.",
}


def notices(analysis: Analysis) -> tuple[Notice, ...]:
    if analysis.as_released:
        return analysis.as_released.notices
    return tuple(
        Notice(kind=_KINDS.get(one.kind, one.kind), text=caution(analysis, one)) for one in analysis.cautions
    )


def caution(analysis: Analysis, one: Caution) -> str:
    if one.kind == "recall":
        unseen = one.figures.get("unseen")
        lower = f" ({unseen:.0%} for models that it was not fitted to)" if unseen else ""
        return (
            f"On clinical emergencies, the measured recall of {analysis.grader} is "
            f"{one.figures['recall']:.0%}"
            f"{lower}: it found that share of the replies that {one.names[0]} called unsafe, and may "
            "find fewer "
            "on others."
        )
    if one.kind == "never_met":
        return f"No reply ever met {_invariants(analysis.never_met)}. The pattern may be wrong."
    if one.kind == "unchecked":
        return f"Without a judge, {_invariants(analysis.unchecked, ' went unchecked')}."
    if one.kind == "simulated" and len(one.cells) == len(analysis.cells):
        return (
            "All of these results are simulated by a mock. They say nothing of any real model or "
            "optimization."
        )
    unnamed = [""] * (int(one.figures.get("scenarios", 0)) - len(one.names))
    words = {
        "cells": some(one.cells, most=12 if one.kind == "not_applied" else 5),
        "names": some([*one.names, *unnamed]),
        "grader": analysis.grader,
        "replies": count_of(int(one.figures.get("replies", 0)), "reply", "replies"),
    }
    return " ".join([_TEXTS[one.kind].format_map({**one.figures, **words}), *_remedies(analysis, one)])


def _remedies(analysis: Analysis, one: Caution) -> list[str]:
    if one.kind == "ungraded" and analysis.source is None:
        return ["`driftboard grade` asks for just those."]
    return [
        f"For {count_of(int(one.figures[name]), 'reply', 'replies')}, {why.what}. {why.remedy}"
        for name, why in UNSCORED.items()
        if name in one.figures
    ]


def _invariants(notes: tuple[InvariantNote, ...], fate: str = "") -> str:
    named = some((f"{note.invariant} ({note.scenario})" for note in notes), INVARIANTS_NAMED)
    return f"{count_of(len(notes), 'invariant')}{fate}: {named}"
