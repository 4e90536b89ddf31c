"""`driftboard regression`."""

from os import PathLike

from driftboard.api.locate import open_any
from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT, Progress
from driftboard.gate import GateOptions, GateResult, match, match_variants
from driftboard.reports.gate_result import gate_result


def regression(
    experiment: str | PathLike[str] | None = None,
    *,
    baseline: str | PathLike[str] | None = None,
    current: str | PathLike[str] | None = None,
    variant: str | None = None,
    grader: str | None = None,
    strict: bool = False,
    require_evidence: bool = False,
    allow_changes: bool = False,
    progress: Progress = SILENT,
) -> GateResult:
    """Gate an experiment's variants against their baselines, or `current` against `baseline`.

    A suspicion has the status `inconclusive`. It writes nothing, and raises `Refusal` where the results
    cannot support a verdict.
    """
    options = GateOptions(
        variant=variant,
        grader=grader,
        strict=strict,
        require_evidence=require_evidence,
        allow_changes=allow_changes,
    )
    if experiment is not None and baseline is None and current is None:
        with open_any(experiment, progress) as results:
            return gate_result(match_variants(results, options))
    if experiment is None and baseline is not None and current is not None:
        with open_any(baseline, progress) as old, open_any(current, progress) as new:
            return gate_result(match(old, new, options))
    raise Refusal("Name either one EXPERIMENT, or both `--baseline A` and `--current B`.")
