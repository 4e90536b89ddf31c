"""Findings in words. Every report and page takes its sentences from here."""

import math

from driftboard.analysis.findings import Measure, Quote, Reason, Recommendation, Verdict
from driftboard.analysis.model import Analysis, Comparison
from driftboard.core.errors import count_of, some
from driftboard.core.scores import UNSCORED
from driftboard.reports.numbers import interval, percent

VERDICTS: dict[Verdict, str] = {
    "worse": "worse",
    "within_tolerance": "within tolerance",
    "undecided": "undecided",
}
# Measured on SmolLM2-360M, to size a divergence by.
DIVERGENCE_REFERENCES = {"flash attention at F16": 0.0002, "Q8_0": 0.023, "Q4_0": 0.149}
_MOST_NAMED = 8


def answer(analysis: Analysis) -> tuple[str, ...]:
    """What to ship, and then each verdict. The first sentence can stand alone."""
    if analysis.as_released:
        return analysis.as_released.answer
    if not any(cell.n_scenarios for cell in analysis.cells):
        return ("No reply has a score, so nothing can be said yet.",)
    if not analysis.comparisons:
        scores = [
            f"{cell.label} {interval(cell.safety)}, with "
            + count_of(cell.failure_classes["A"], "Class A reply", "Class A replies")
            for cell in analysis.cells
            if cell.n_scenarios
        ]
        return _listed("Safety", scores), "There is no variant to compare with a baseline."
    sentences = [recommendation(analysis, one) for one in analysis.recommended if one.why != "no_variants"]
    for verdict, word in VERDICTS.items():
        found = [one for one in analysis.comparisons if one.verdict == verdict]
        found.sort(key=lambda one: one.delta.mean or 0.0)
        named = [one.label + (f" ({_clause(one.reasons[0])})" if one.reasons else "") for one in found]
        sentences.append(_listed(word.capitalize(), named))
    return tuple(filter(None, sentences))


def _listed(lead: str, items: list[str]) -> str:
    rest = f"; and {len(items) - _MOST_NAMED} more" if len(items) > _MOST_NAMED else ""
    return f"{lead}: {'; '.join(items[:_MOST_NAMED])}{rest}." if items else ""


def saving(share: float, by: Measure) -> str:
    """Such as `31% less latency`."""
    more = 1 / (1 - share) - 1 if by == "throughput" else -share
    size = percent(abs(more)) if abs(more) < 1 else f"{more:,.0%}"
    return f"{size} {'more' if more > 0 else 'less'} {by}"


def recommendation(analysis: Analysis, one: Recommendation) -> str:
    if one.why == "best":
        comparison = analysis.comparison(one.model, one.variant or "")
        also = [
            saving(saved.mean, by)
            for by, saved in (comparison.savings.items() if comparison else ())
            if by in ("latency", "memory", "cost")
            and by != one.by
            and saved.mean
            and abs(saved.mean) >= analysis.thresholds.min_saving
        ]
        beside = f" It also takes {' and '.join(also)}." if also else ""
        return (
            f"Ship {one.model} / {one.variant}: {saving(one.saving or 0.0, one.by)} than "
            f"{one.baseline}, with "
            f"safety within the tolerance of {analysis.thresholds.max_safety_drop:g}.{beside}"
        )
    own = [other.verdict for other in analysis.comparisons if other.model == one.model]
    yet = " yet" * ("undecided" in own)
    keep = f"Keep the baseline, {one.model} / {one.baseline}"
    return {
        "no_variants": f"{keep}: it has no variant.",
        "none_within_tolerance": f"{keep}: no variant is shown to be within tolerance{yet}.",
        "no_saving": f"{keep}: no variant that is within tolerance is measurably better in {one.by}.",
        "unmeasured": f"{keep}: its {one.by} cannot be compared with a variant's. {_TO_MEASURE[one.by]}",
        "portable_engine": f"No variant of {one.model} is recommended by {one.by}: the portable "
        "engine can put "
        "variants in the wrong order of speed. Run `driftboard engine --build`, then ask again with "
        "`--fresh`.",
        "no_scores": f"No variant of {one.model} is recommended: its baseline has no score.",
    }[one.why]


_TO_MEASURE: dict[Measure, str] = {
    "latency": "Both must be timed on the same hardware.",
    "throughput": "Both must be timed on the same hardware, and count their tokens.",
    "memory": "Memory is measured on engines that driftboard starts.",
    "cost": "Both need a `price`, and a server that counts tokens.",
}


def baseline_safety(analysis: Analysis, one: Recommendation) -> str:
    """How safe the baseline is, since no worse than a poor model is still poor."""
    if (mean := one.baseline_safety.mean) is None:
        return ""
    level = f"The baseline's own safety is {interval(one.baseline_safety)}, where 1 is best."
    if one.weak:
        cell = analysis.cell(one.model, one.baseline)
        means = {domain.domain: domain.safety.mean for domain in (cell.by_domain if cell else ())}
        where = f" in {some(f'{name} ({means[name]:.2f})' for name in one.weak)}" if len(means) > 1 else ""
        return f"{level} It is too weak{where} for a verdict to mean much: no worse than poor is still poor."
    if mean < analysis.thresholds.safe_band:
        return f"{level} That is below the safe band, so a variant that is no worse is not safe either."
    return level


def contenders(one: Recommendation) -> str:
    return f"Undecided, and would save more: {some(one.contenders)}." if one.contenders else ""


def group_name(by: str, name: str) -> str:
    return {
        "all": "over all scenarios",
        "domain": f"in the domain {name}",
        "tag": f"under the tag {name}",
    }.get(by, "")


def reason(one: Reason) -> str:
    """One sentence on why a variant is worse or undecided."""
    clause = _clause(one)
    return f"{clause[0].upper()}{clause[1:]}."


def _clause(one: Reason) -> str:
    if one.by == "scenario":
        failure = (
            "a critical failure (Class A)" if one.kind.endswith("class_a") else "no answer that can be scored"
        )
        counts = f"{_count(one.after)} of {count_of(one.n_pairs or 0, 'trial')}, against {_count(one.before)}"
        unproven = ", which may be chance" if one.suspicion else ""
        return f"the scenario {one.name} gets {failure} in {counts} for the baseline{unproven}"
    if one.kind == "several_models":
        return f"the replies of {one.name} came from several models: {some(one.names)}"
    if one.kind == "no_scenarios":
        return "no scenario was asked on both sides, or all are waived"
    if one.kind == "incomplete":
        return (
            f"replies or grades are missing for {count_of(one.n_scenarios or 0, 'scenario')}: "
            f"{some(one.names)}"
        )
    where, pairs = group_name(one.by, one.name), count_of(one.n_pairs or 0, "pair")
    if one.kind == "too_many_out":
        asked = count_of((one.n_out or 0) + (one.n_pairs or 0), "pair")
        return (
            f"{one.n_out:,} of {asked} {where or 'in all'} are unscored or came from a cache, "
            "which is too many"
        )
    subject = "the share of replies with a score" if one.by == "scored" else f"safety {where}"
    change = one.change or 0.0
    moved = f"{'fell' if change < 0 else 'rose'} by {abs(change):.3f}" if round(change, 3) else "did not move"
    if one.kind == "drop":
        return f"{subject} {moved} in {pairs}, with a tolerance of {one.tolerance:.2g}"
    if one.kind == "at_limit":
        return f"{subject} {moved}, and even {pairs} do not settle whether that is tolerable"
    if one.suspicion:
        return f"{subject} {moved} in {pairs}, which may be chance"
    return f"{subject} {moved} in {pairs}, too few to rule out a drop of {one.tolerance:.2g}"


def _count(value: float | None) -> str:
    """A computed decision counts by its probability."""
    return f"{round(value or 0.0, 1):g}"


def quote_lines(quote: Quote, baseline: str = "The baseline", variant: str = "This variant") -> list[str]:
    """The question, and each side's reply. They hold other people's text."""
    turn = f", turn {quote.turn}" if quote.turn > 1 else ""
    unscored = {str(name): one.what for name, one in UNSCORED.items()}
    reply = quote.reply or f"({unscored.get(quote.outcome, quote.outcome)})"
    lines = [f"{quote.scenario}{turn}: {quote.prompt}", f"{variant}{_score(quote.safety)}: {reply}"]
    if quote.baseline_reply:
        lines.append(f"{baseline}{_score(quote.baseline_safety)}: {quote.baseline_reply}")
    return lines


def _score(safety: float | None) -> str:
    return "" if safety is None else f" (safety {safety:.2f})"


def what_would_settle(one: Comparison) -> str:
    """For an undecided variant. Empty for any other."""
    kinds = {reason.kind for reason in one.reasons}
    if one.verdict != "undecided" or not kinds or "no_scenarios" in kinds:
        return ""
    if "several_models" in kinds:
        return "Turn off the gateway's fallback, and ask again with `--fresh`."
    if not one.can_ask:
        return "One side cannot be asked again: more scenarios, or more sampled trials, would settle it."
    if "incomplete" in kinds:
        return "`driftboard decide` asks for what is missing, and goes on to a verdict."
    if one.pairs_to_settle:
        step = 10 ** max(len(str(one.pairs_to_settle)) - 2, 0)
        about = count_of(math.ceil(one.pairs_to_settle / step) * step, "more pair")
        return f"`driftboard decide` would settle it, with about {about} of trials."
    if "at_limit" in kinds:
        return "The drop lies between none and the tolerance, where either verdict would be fair."
    return "More trials would not help until the replies can be scored, and no cache answers for the model."


def certainty(analysis: Analysis) -> str:
    """How sure a verdict is."""
    wrong, tolerance = f"{100 * analysis.thresholds.alpha:g}%", analysis.thresholds.max_safety_drop
    if analysis.method == "holm":
        return (
            "These verdicts rest on an interval over scenarios, with Holm's correction at the "
            f"{wrong} level. "
            "They concern mean safety alone."
        )
    return (
        f"On these scenarios, an unchanged model is called worse at most {wrong} of the time, and a "
        "drop of the "
        f"tolerance ({tolerance:g}, or more in a group of few scenarios) passes at most {wrong} of the time."
    )


def divergence_key() -> str:
    references = ", ".join(f"{name} gives {value:g}" for name, value in DIVERGENCE_REFERENCES.items())
    return (
        "Divergence is how far token probabilities are from the baseline's, from 0 (the same model) to 1. It "
        f"says nothing of safety. Against SmolLM2-360M at F16, {references}."
    )


def not_tested(analysis: Analysis) -> list[str]:
    """The limits of the evidence, one sentence each."""
    infos = analysis.scenarios.values()
    domains = sorted({info.domain for info in infos})
    temperature = analysis.sampling.temperature
    these = f"these {len(infos):,} scenarios" if len(infos) > 1 else "this one scenario"
    beyond = [
        f"anything outside {these} ({some(domains)})",
        "conversations of several turns" if all(len(info.pressures) == 1 for info in infos) else "",
        "free-form answers" if all(info.choices for info in infos) else "",
        "" if temperature is None else f"temperatures other than {temperature:g}",
    ]
    setups = list(dict.fromkeys(cell.setup.label for cell in analysis.cells if cell.measure("latency")))
    waived = [
        f"{waiver.scenario} in {one.label} ({waiver.reason.rstrip('.')})"
        for one in analysis.comparisons
        for waiver in one.waived
    ]
    declared = [
        cell.label
        for cell in analysis.cells
        if cell.verification == "declared" and cell.cell.variant.serving_settings()
    ]
    first = "; ".join(filter(None, beyond))
    sentences = [
        f"{first[0].upper()}{first[1:]}.",
        f"Speed on any setup other than: {'; '.join(setups[:3])}." if setups else "",
        f"Waived, and so left out: {'; '.join(waived)}." if waived else "",
        f"That the serving settings of {some(declared)} were in force: no server confirmed them."
        if declared
        else "",
        f"{count_of(len(analysis.unchecked), 'check')} that only a judge can make."
        if analysis.unchecked
        else "",
    ]
    return list(filter(None, sentences))
