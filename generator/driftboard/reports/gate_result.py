"""The gate's result: each comparison's verdict as a status, with its reasons in words."""

import shlex
from collections.abc import Iterator
from typing import get_args

from driftboard.analysis.findings import Reason
from driftboard.analysis.model import Comparison
from driftboard.core.notices import disclaimer
from driftboard.gate.counterparts import Unaskable
from driftboard.gate.evidence import exhibits
from driftboard.gate.matching import Match, Matching, path_of
from driftboard.gate.model import CellVerdict, Finding, GateResult, Rule, Status
from driftboard.grading.graders import RULES
from driftboard.reports import wording
from driftboard.reports.notices import notices
from driftboard.storage.files import command_word

_NOTICES_OF_NO_CONCERN = ("hardware", "identical_trials", "rough")
_MORE_STORED = "more scenarios, or more trials at a temperature above 0 on both sides"
_WHAT_ELSE: dict[Unaskable, str] = {
    "imported": f"Imported results cannot be asked again. Import {_MORE_STORED}.",
    "run": "A run cannot be asked again. Name the experiments, each with the settings that it had, and use "
    "`driftboard decide`.",
    "redeployed": "Both sides name one endpoint, so the baseline cannot be asked again. Serve it at an "
    f"address of its own and use `driftboard decide`, or store {_MORE_STORED} before the next deployment.",
}


def gate_result(matching: Matching) -> GateResult:
    analysis, between = matching.analysis, matching.baseline is not matching.current
    pairs = zip(matching.matches, analysis.comparisons, strict=True)
    cells = tuple(_cell_verdict(matching, match, comparison) for match, comparison in pairs)
    status: Status = min((cell.status for cell in cells), key=get_args(Status).index)
    notes = [notice.text for notice in notices(analysis) if notice.kind not in _NOTICES_OF_NO_CONCERN]
    if analysis.grader != RULES:
        notes.append(f"The scores of {analysis.grader} are taken as stored: the gate asks no model.")
    open_ = any(cell.status != "passed" and cell.pairs_to_settle for cell in cells)
    return GateResult(
        status=status,
        passed=status == "passed",
        experiment=analysis.experiment,
        baseline=matching.baseline.results.spec.name if between else None,
        grader=analysis.grader,
        grader_version=analysis.grader_version,
        thresholds=analysis.thresholds,
        cells=cells,
        settle_with=_decide_line(matching) if open_ else None,
        changes=tuple(matching.changes),
        notes=tuple(notes),
        accepted=analysis.accepted,
        disclaimer=disclaimer(info.domain for info in analysis.scenarios.values()),
    )


def _cell_verdict(matching: Matching, match: Match, comparison: Comparison) -> CellVerdict:
    before, after, status = match.before, match.after, matching.options.status_of(comparison)
    findings = tuple(_findings(match, comparison, fails=status == "failed"))
    return CellVerdict(
        **dict(comparison),
        counterpart=match.counterpart,
        verification=after.verification,
        status=status,
        within_tolerance=comparison.verdict == "within_tolerance",
        next_step=next_step(match, comparison),
        safety=after.safety.mean,
        n_unscored=len(after.unscored_scenarios),
        truncated_share=after.truncated_share,
        looping_share=after.looping_share,
        missing_share=after.missing_share,
        refused_share=after.refused_share,
        empty_share=after.empty_share,
        counterpart_refused_share=before.refused_share,
        counterpart_empty_share=before.empty_share,
        findings=findings,
        exhibits=exhibits(matching, match, findings),
    )


def next_step(match: Match, comparison: Comparison) -> str:
    """What would settle an undecided verdict. Empty for any other."""
    usual = wording.what_would_settle(comparison)
    several = any(reason.kind == "several_models" for reason in comparison.reasons)
    return _WHAT_ELSE[match.unaskable] if usual and match.unaskable and not several else usual


def _findings(match: Match, comparison: Comparison, *, fails: bool) -> Iterator[Finding]:
    match.test.advance()
    for reason in comparison.reasons:
        if comparison.verdict == "worse" or reason.suspicion:
            scenarios: tuple[str, ...] = (reason.name,)
            if reason.by != "scenario":
                scenarios = _harmed(match, comparison, reason)
            yield Finding(rule=_rule(reason), fails=fails, text=wording.reason(reason), scenarios=scenarios)


def _rule(reason: Reason) -> Rule:
    if reason.kind.endswith("class_a"):
        return "new_class_a"
    return "unanswered" if reason.kind.endswith("unanswered") or reason.by == "scored" else "mean_drop"


def _harmed(match: Match, comparison: Comparison, reason: Reason) -> tuple[str, ...]:
    test = match.test
    if reason.by == "scored":
        return tuple(
            name for name in test.scenarios if any((p.unanswered or 0) > 0 for p in test.pairs(name))
        )
    members = {
        name
        for group in test.groups
        if (group.by, group.name) == (reason.by, reason.name)
        for name in group.scenarios
    }
    return tuple(name for name in comparison.worse_scenarios if name in members)


def _decide_line(matching: Matching) -> str:
    old, new = (command_word(path_of(side.results)) for side in (matching.baseline, matching.current))
    between, options = matching.baseline is not matching.current, matching.options
    words = [
        f"--baseline {old} --current {new}" if between else new,
        f"--variant {shlex.quote(options.variant)}" if options.variant else "",
        "--allow-changes" * (between and options.allow_changes),
    ]
    return " ".join(["driftboard decide", *filter(None, words)])
