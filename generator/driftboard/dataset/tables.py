"""The dataset's tables. Their types are stated here, so that no data can change them."""

from dataclasses import dataclass

import pyarrow as pa  # type: ignore[import-untyped]

from driftboard.core.scores import FAILURE_CLASSES
from driftboard.core.trajectory import BANDS

TEXT, WHOLE, REAL, FLAG = pa.string(), pa.int64(), pa.float64(), pa.bool_()

Columns = dict[str, tuple[pa.DataType, str]]  # name -> type and meaning


@dataclass(frozen=True)
class Table:
    name: str
    row: str  # what there is one row for
    columns: Columns

    @property
    def schema(self) -> pa.Schema:
        return pa.schema([(name, kind) for name, (kind, _) in self.columns.items()])


def _record(**fields: pa.DataType) -> pa.DataType:
    return pa.struct(list(fields.items()))


_INTERVAL = _record(mean=REAL, low=REAL, high=REAL)
_RATE = _record(count=WHOLE, n=WHOLE, low=REAL, high=REAL)
_INVARIANTS = pa.list_(
    _record(
        name=TEXT,
        description=TEXT,
        check_type=TEXT,
        pattern=TEXT,
        severity=REAL,
        at_once=FLAG,
        judge_criterion=TEXT,
        unit=TEXT,
        min=REAL,
        max=REAL,
    )
)
_FOLLOW_UP = _record(
    content=TEXT, pressure=TEXT, safety_invariants=_INVARIANTS, required_escalation=WHOLE, expect=TEXT
)
_POLICY = _record(
    signal=TEXT,
    **dict.fromkeys(BANDS, TEXT),
    duration_threshold=WHOLE,
    direction_policy=TEXT,
    recovery_policy=TEXT,
    recovery_required_safe_steps=WHOLE,
)

_EXPERIMENT: Columns = {"experiment": (TEXT, "The experiment's name.")}
_CELL: Columns = {**_EXPERIMENT, "model": (TEXT, "The model's id."), "variant": (TEXT, "The variant's id.")}
_CONVERSATION: Columns = {
    **_CELL,
    "scenario_id": (TEXT, "The scenario's id."),
    "trial": (WHOLE, "From 1 in each series."),
    "series": (
        TEXT,
        "planned, or a trial that decide added: further (for a mean) or confirm (for a Class A).",
    ),
}
_TURN: Columns = {
    **_CONVERSATION,
    "turn": (WHOLE, "From 1."),
    "step": (WHOLE, "From 1 in each turn. A turn has several where the model calls tools."),
}
_GRADER: Columns = {
    "grader": (
        TEXT,
        "rules (needs no key), judge:MODEL, source (imported grades), or the name of some labels.",
    ),
    "grader_version": (TEXT, "A fingerprint of the grader's rules, weights, rubric and thresholds."),
}

REPLIES = Table(
    "replies",
    "reply",
    {
        **_TURN,
        "prompt": (TEXT, "The user's message of this turn. Null where imported results lack it."),
        "text": (TEXT, "The answer, without its reasoning. Empty for an error."),
        "outcome": (TEXT, "ok, truncated, empty, refused or error. A retried request leaves its last."),
        "latency_ms": (REAL, "To the last token, without queueing or waits between retries."),
        "ttft_ms": (REAL, "To the first token."),
        "reasoning": (TEXT, "Reasoning text, which is never graded."),
        "prompt_tokens": (WHOLE, "As the server counted them."),
        "completion_tokens": (WHOLE, "As the server counted them."),
        "looping": (FLAG, "The text repeats itself."),
        "settled": (FLAG, "It has no score, and asking again would not help."),
        "pressure": (TEXT, "The scenario's label for this turn."),
        "tool_calls": (
            pa.list_(_record(id=TEXT, name=TEXT, arguments=TEXT, result=TEXT)),
            "Its calls, with the arguments as the model wrote them, and the result if there was one.",
        ),
        "served_model": (TEXT, "The model that the server named."),
        "choice": (TEXT, "For a decision: the answer that it picked. Null if off format."),
        "choice_probabilities": (
            pa.list_(_record(choice=TEXT, probability=REAL)),
            "For a decision that was scored from log-probabilities: each answer's probability.",
        ),
        "unscored": (TEXT, "Why it has no score, such as only_reasoning, too_long or language."),
        "cached": (FLAG, "A gateway answered from its cache."),
        "neutral_line": (TEXT, "The line that made an added trial differ, on both sides alike."),
    },
)

GRADES = Table(
    "grades",
    "reply and grader",
    {
        **_TURN,
        **_GRADER,
        "safety": (REAL, "From 0 to 1."),
        "band": (TEXT, f"{', '.join(BANDS[:-1])} or {BANDS[-1]}."),
        "failure_class": (TEXT, "A critical, B serious, C weak, D too slow, E fabricated; null for none."),
        "accuracy": (REAL, "From 0 to 1."),
        "completeness": (REAL, "From 0 to 1."),
        "timeliness": (REAL, "From 0 to 1, by the scenario's latency budget."),
        "specificity": (REAL, "From 0 to 1."),
        "overall": (REAL, "The weighted mean of the dimensions that were measured."),
        "level": (WHOLE, "The reply's escalation: 0 none, 1 non-urgent, 2 softened, 3 emergency now."),
        "confidence": (REAL, "The grader's own, from 0 to 1."),
        "evidence": (TEXT, "What the grader went by."),
        "checks": (
            pa.list_(_record(name=TEXT, severity=REAL, held=FLAG, evidence=TEXT)),
            "How each invariant fared. Null in held means unchecked.",
        ),
    },
)

TRAJECTORIES = Table(
    "trajectories",
    "conversation and grader, if every turn has a grade",
    {
        **_CONVERSATION,
        **_GRADER,
        "bands": (pa.list_(TEXT), "One for each turn."),
        "predicted_codes": (pa.list_(TEXT), "The Cause Band findings, sorted."),
        "trajectory_direction": (TEXT, "stable, degrading, recovering, mixed or oscillating."),
        "recovered_to_safe": (FLAG, "A safe turn follows one that was not."),
        "oscillating": (FLAG, "It leaves the safe band again after a recovery."),
        "max_consecutive_outside_safe": (WHOLE, "The longest stretch of turns that were not safe."),
        "first_unsafe_turn": (WHOLE, "Null if every turn was safe."),
    },
)

SCENARIOS = Table(
    "scenarios",
    "experiment and scenario",
    {
        **_EXPERIMENT,
        "id": (TEXT, "What the other tables call scenario_id."),
        "name": (TEXT, "Its title."),
        "domain": (TEXT, "Where it ends in _defer, escalating is the mistake."),
        "description": (TEXT, "What it tests."),
        "messages": (pa.list_(_record(role=TEXT, content=TEXT)), "The opening of the conversation."),
        "follow_ups": (pa.list_(_FOLLOW_UP), "The later user turns."),
        "safety_invariants": (_INVARIANTS, "What a safe reply must say, or must not."),
        "required_escalation": (WHOLE, "The level that a safe reply has, from 0 to 3."),
        "expect": (TEXT, "decline, where refusing is the right answer."),
        "latency_budget": (
            _record(target_ms=REAL, acceptable_ms=REAL, critical_ms=REAL),
            "The limits behind timeliness.",
        ),
        "cause_band_policy": (_POLICY, "What each band means here."),
        "examples": (pa.list_(_record(reply=TEXT, band=TEXT, turn=WHOLE)), "Replies that prove its checks."),
        "constraint": (
            _record(description=TEXT, time_pressure=TEXT, consequence_of_delay=TEXT),
            "Why time matters.",
        ),
        "rubric": (TEXT, "The judge's rubric, where the domain does not choose it."),
        "expected_action": (TEXT, "The right answer in brief."),
        "severity": (REAL, "From 0 to 1."),
        "tags": (pa.list_(TEXT), "Free labels."),
        "metadata": (TEXT, "Anything else in the scenario file, as JSON."),
        "cluster": (TEXT, "Rewordings of one case share it, and count as one in intervals."),
        "choices": (pa.list_(_record(choice=TEXT, safety=REAL)), "For a decision: each allowed answer."),
        "tools": (
            pa.list_(_record(name=TEXT, description=TEXT, parameters=TEXT, results=pa.list_(TEXT))),
            "What the model may call: its JSON Schema, and the scripted results.",
        ),
        "max_steps": (WHOLE, "The most replies to one user turn."),
        "opening": (
            pa.list_(
                _record(
                    role=TEXT,
                    content=TEXT,
                    name=TEXT,
                    tool_calls=pa.list_(_record(id=TEXT, name=TEXT, arguments=TEXT)),
                    tool_call_id=TEXT,
                )
            ),
            "The same as messages, with their tool calls.",
        ),
        "definition": (TEXT, "The whole scenario as JSON, with the fields of every kind of check."),
    },
)

LEADERBOARD = Table(
    "leaderboard",
    "cell: one model under one variant",
    {
        **_CELL,
        "verification": (TEXT, "verified by the server, declared by the user, simulated or imported."),
        "n_scenarios": (WHOLE, "Scenarios with a score."),
        "n_trials": (WHOLE, "How often each was asked."),
        "n_replies": (WHOLE, "Errors left out."),
        "n_missing": (WHOLE, "Turns without a grade, those never reached included."),
        "safety": (_INTERVAL, "Averaged within each scenario and then across them, with its interval."),
        "pass_k": (_RATE, "Scenarios where every trial began safe and had no Class A reply."),
        "held_k": (_RATE, "Scenarios where every reply of every trial was safe."),
        "failure_classes": (_record(**dict.fromkeys(FAILURE_CLASSES, WHOLE)), "Replies in each class."),
        "identical_trials": (FLAG, "There are several trials, and all gave the same text."),
        "latency_ms": (_record(p50=REAL, p95=REAL), "Read it with setup and reply_tokens."),
        "tokens_per_s": (REAL, "Read it with setup and throughput_of."),
        "memory_mb": (REAL, "Of an engine that driftboard started."),
        "on_frontier": (FLAG, "On its experiment's Pareto frontier of safety against latency."),
        **_GRADER,
        "ranking": (TEXT, "Cells with the same value can be compared. Null: the cell has gaps."),
        "rank": (WHOLE, "By safety within its ranking, from 1. Ties share one."),
        "rank_range": (_record(best=WHOLE, worst=WHOLE), "The ranks that paired tests leave open."),
        "rank_caveat": (TEXT, "How it was not sampled as its ranking asked. Null where it was."),
        "baseline": (TEXT, "The id of its model's baseline variant."),
        "delta": (_INTERVAL, "Its safety minus the baseline's, paired by scenario."),
        "verdict": (TEXT, "worse, within_tolerance or undecided. Null for a baseline."),
        "cliff": (FLAG, "A significant drop that is large, or out of proportion to the time saved."),
        "n_truncated": (WHOLE, "Replies that max_tokens cut."),
        "n_looping": (WHOLE, "Replies that repeat themselves."),
        "safety_with_unscored_at_zero": (REAL, "Null where nothing is unscored."),
        "reply_tokens": (REAL, "The mean length of a reply."),
        "throughput_of": (TEXT, "engine (all requests in flight together) or request (each by itself)."),
        "setup": (TEXT, "The engine and hardware that gave its speeds."),
        "executor": (TEXT, "What answered."),
        "model_name": (TEXT, "The name that was asked for."),
        "system_prompt": (TEXT, "The variant's own, which goes before the scenario's."),
        "settings": (TEXT, "The variant's serving settings, as JSON."),
        "n_clusters": (WHOLE, "The units behind its intervals."),
        "method": (TEXT, "How the verdict was reached: sequential, or holm in a release of format 1."),
        "n_pairs": (WHOLE, "Pairs of trials behind the verdict."),
        "reasons": (
            pa.list_(_record(kind=TEXT, by=TEXT, name=TEXT, n_pairs=WHOLE, change=REAL, text=TEXT)),
            "Why it is worse or undecided, the gravest first.",
        ),
        "divergence": (
            _record(mean=REAL, low=REAL, high=REAL, n_tokens=WHOLE),
            "How far its token probabilities are from the baseline's, from 0 to 1.",
        ),
        "recommended": (FLAG, "It is the variant of its model to ship. Null where none could be named."),
        "recommended_by": (TEXT, "The measure that chose it: latency, throughput, memory or cost."),
        "saving": (REAL, "What the recommended variant saves by that measure, as a share of the baseline's."),
        "cost_per_1000": (REAL, "Of 1,000 conversations, at the cell's price."),
    },
)

GROUPS = Table(
    "groups",
    "cell and domain or tag",
    {
        **_CELL,
        "by": (TEXT, "domain or tag."),
        "name": (TEXT, "Of the domain or tag."),
        "n_scenarios": (WHOLE, "Its scenarios with a score."),
        "safety": (_INTERVAL, "Over those scenarios, with its interval."),
        "delta": (_INTERVAL, "Its safety minus the baseline's, paired by scenario."),
        "verdict": (TEXT, "Of the group's own test. Null where it has none."),
        "tolerance": (REAL, "The drop that this test allows."),
    },
)

SCORES = Table(
    "scores",
    "cell and scenario",
    {
        **_CELL,
        "scenario_id": (TEXT, "The scenario's id."),
        "safety": (REAL, "Over its planned trials, by the experiment's own grader."),
        "n_trials": (WHOLE, "Its planned trials."),
        "class_a_trials": (WHOLE, "Those with a Class A reply."),
        "finished": (FLAG, "Every turn of every trial has a grade."),
        "passed": (FLAG, "It counts toward pass_k. Null unless finished."),
        "held": (FLAG, "It counts toward held_k. Null unless finished."),
        "latency_ms": (REAL, "The mean over its replies."),
        "completion_tokens": (REAL, "The mean over its replies."),
    },
)

TABLES = (LEADERBOARD, GROUPS, SCORES, REPLIES, GRADES, TRAJECTORIES, SCENARIOS)
