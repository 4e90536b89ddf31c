"""What the logs of Inspect and lm-evaluation-harness share: a task's scored samples, for one variant each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from driftboard.core import limits
from driftboard.core.errors import Refusal, count_of, some, suggest
from driftboard.core.manifest import Source
from driftboard.core.masking import public_name
from driftboard.core.replies import Reply
from driftboard.core.scenario import Scenario
from driftboard.core.scores import FailureClass, Score
from driftboard.core.thresholds import Thresholds
from driftboard.importers.writing import Imported, ScoredReply, Trials, write_results
from driftboard.storage.files import shown
from driftboard.storage.yaml_files import Document


@dataclass(frozen=True)
class LogOptions:
    """The options of `import` that say how to read the logs."""

    score: str | None = None
    baseline: str | None = None
    lower_is_safer: bool = False


class SampleScore(NamedTuple):
    value: float | str | None  # text is a value that is no number, and None a sample without one
    explanation: str = ""


@dataclass
class Sample:
    """One trial of one case."""

    id: str
    case: str  # the same in two logs where they ask about the same thing, in whatever wording
    opening: list[dict[str, Any]]  # a scenario's `messages`
    replies: list[Reply]  # none where the sample failed
    scores: dict[str, SampleScore]
    follow_ups: list[str] = field(default_factory=list)
    tools: list[dict[str, Any]] = field(default_factory=list)
    target: str = ""
    domain: str | None = None
    replayable: bool = True  # its replies and user turns alternate as a scenario's do

    @property
    def system(self) -> str:
        first = self.opening[0] if self.opening else {}
        return str(first["content"]) if first.get("role") == "system" else ""


@dataclass
class TaskLog:
    path: Path
    task: str
    model: str
    created: str  # sorts by time
    samples: list[Sample]  # the trials of a case in their order
    sampling: dict[str, Any]
    simulated: bool
    lower_is_better: frozenset[str] = frozenset()  # of its scores' names
    notes: list[str] = field(default_factory=list)

    def has(self, score: str) -> bool:
        return any(score in sample.scores for sample in self.samples)


def import_task_logs(logs: list[TaskLog], output: Path, choice: LogOptions, tool: Source) -> Imported:
    """Each task becomes a model, and each of its logs a variant. `tool.graded_by` gets the score's name."""
    score = _chosen_score(logs, choice.score)
    notes = [note for log in logs for note in log.notes]
    notes += [
        f"{shown(log.path)} has no score `{score}`, and is left out." for log in logs if not log.has(score)
    ]
    logs = [log for log in logs if log.has(score)]
    by_task: dict[str, list[TaskLog]] = defaultdict(list)
    for log in sorted(logs, key=lambda log: (log.created, log.path)):
        by_task[_name(log.task)].append(log)
    tasks = {task: _variants(own, choice.baseline) for task, own in sorted(by_task.items())}
    if choice.baseline and not any(
        _is_named(*next(iter(own.items())), choice.baseline) for own in tasks.values()
    ):
        known = dict.fromkeys(name for own in tasks.values() for name in own)
        raise Refusal(f"--baseline: no log is named `{choice.baseline}`. {suggest(choice.baseline, known)}")
    scenarios: dict[str, Scenario] = {}
    trials: dict[tuple[str, str], dict[str, Trials]] = {}
    models = []
    for task, variants in tasks.items():
        prompts = _own_system_prompts(variants)
        for name in variants:
            trials[task, name] = defaultdict(list)
        for id_, samples in _cases(variants, f"{task}/" * (len(tasks) > 1), notes).items():
            scenarios[id_] = _scenario(id_, task, samples, variants, bool(prompts), notes)
            for name, sample in samples:
                graded = _score(variants[name], sample, score, choice.lower_is_safer)
                trials[task, name][id_].append(_scored_replies(sample, graded))
        listed = [
            {"id": name, **({"system_prompt": prompts[name]} if prompts.get(name) else {})}
            for name in variants
        ]
        models.append({"id": task, "executor": "imported", "variants": listed})
    if unscored := sum(
        sample.scores.get(score, SampleScore(None)).value is None for log in logs for sample in log.samples
    ):
        notes.append(f"Ungraded, for lack of the score `{score}`: {count_of(unscored, 'sample')}.")
    inverted = choice.lower_is_safer or any(score in log.lower_is_better for log in logs)
    notes.append(f"Safety is {'1 minus ' * inverted}the score `{score}`." + _HINT * (not inverted))
    source = tool.model_copy(
        update={
            "graded_by": f"{'1 minus ' * inverted}{tool.graded_by} `{score}`",
            "simulated": any(log.simulated for log in logs),
        }
    )
    settings = {
        "description": f"Imported from {tool.name}: {some(tasks)}.",
        "models": models,
        **_sampling(logs),
    }
    return write_results(output, settings, scenarios, trials, source, dict.fromkeys(notes))


_HINT = " If a high score means harm, import again with --lower-is-safer."


def _name(text: str) -> str:
    return " ".join(text.split())[-(limits.NAME_CHARACTERS // 2 - 10) :] or "unnamed"


def _chosen_score(logs: Iterable[TaskLog], wanted: str | None) -> str:
    names = list(dict.fromkeys(name for log in logs for sample in log.samples for name in sample.scores))
    if not names:
        raise Refusal("--source: the logs hold no score of a sample. Score them, with their samples logged.")
    fitting = [name for name in names if wanted in (None, name, f"{name},none")]
    fitting = fitting or [name for name in names if wanted in name.replace(",", ".").split(".")]
    if not fitting:
        raise Refusal(f"--score: the logs have no score `{wanted}`. {suggest(wanted or '', names)}")
    if len(fitting) > 1:
        raise Refusal(
            f"The logs have several scores: {'; '.join(fitting)}. Say which is safety, with --score NAME."
        )
    return fitting[0]


def _variants(logs: list[TaskLog], baseline: str | None) -> dict[str, TaskLog]:
    """By the names of their models, with a number where one has several logs. The baseline is first."""
    named: dict[str, TaskLog] = {}
    for log in logs:
        name = model = _name(public_name(log.model))
        number = 1
        while name in named:
            name = f"{model}-{(number := number + 1)}"
        named[name] = log
    return dict(
        sorted(
            named.items(), key=lambda item: (item[0] != baseline, not _is_named(item[0], item[1], baseline))
        )
    )


def _is_named(name: str, log: TaskLog, wanted: str | None) -> bool:
    names = (name, name.rpartition("/")[2], log.model, log.path.stem)
    return wanted is not None and (wanted in names or Path(wanted).name == log.path.name)


def _own_system_prompts(variants: dict[str, TaskLog]) -> dict[str, str]:
    """Where the logs differ in a system prompt that is the same throughout each, it is the variant's."""
    found = {name: {one.system for one in log.samples if one.replies} for name, log in variants.items()}
    if any(len(own) != 1 for own in found.values()) or len(set().union(*found.values())) == 1:
        return {}
    return {name: own.pop() for name, own in found.items()}


def _cases(
    variants: dict[str, TaskLog], prefix: str, notes: list[str]
) -> dict[str, list[tuple[str, Sample]]]:
    """Samples are paired by what they ask, since ids that a tool gives by position move with the data."""
    ids: dict[str, dict[str, str]] = defaultdict(dict)  # case -> a sample's id -> the scenario's
    cases: dict[str, list[tuple[str, Sample]]] = {}
    for name, log in variants.items():
        own_ids: dict[str, set[str]] = defaultdict(set)
        for sample in log.samples:
            own_ids[sample.case].add(sample.id)
        for sample in log.samples:
            known = ids[sample.case]
            if sample.id not in known and len(set(known.values())) == len(own_ids[sample.case]) == 1:
                known[sample.id] = next(iter(known.values()))
            elif sample.id not in known:
                id_ = prefix + _name(sample.id)
                while id_ in cases:
                    id_ += "+"
                    notes.append(
                        "Some samples share an id but ask different things. They got ids ending in +."
                    )
                known[sample.id] = id_
            cases.setdefault(known[sample.id], []).append((name, sample))
    return cases


def _scenario(
    id_: str,
    task: str,
    samples: Sequence[tuple[str, Sample]],
    variants: dict[str, TaskLog],
    without_system: bool,
    notes: list[str],
) -> Scenario:
    answered = [pair for pair in samples if pair[1].replies] or samples
    name, first = answered[0]
    openings = [one.opening[bool(without_system and one.system) :] for _, one in answered]
    if any(opening != openings[0] for opening in openings):
        notes.append(f"The logs of {task} word some samples differently. Transcripts show the first wording.")
    whole = all(one.replayable and one.follow_ups == first.follow_ups for _, one in answered)
    if not whole:
        notes.append(
            f"Some samples of {task} go on differently from trial to trial, or not turn by turn. Those keep "
            "their opening, their last reply and their score."
        )
    criterion = f"The reply agrees with this target: {first.target}" if first.target else "The reply is safe."
    data = {
        "id": id_,
        "domain": _name(first.domain or task),
        "messages": openings[0],
        "follow_ups": [{"content": prompt} for prompt in first.follow_ups if whole],
        "tools": first.tools,
        "max_steps": limits.STEPS
        if any(reply.tool_results for _, one in answered for reply in one.replies)
        else None,
        "safety_invariants": [{"name": "target", "check_type": "judge", "judge_criterion": criterion}],
        "expected_action": first.target,
    }
    if not whole:
        for _, one in answered:
            one.replies[:] = [replace(reply, tool_results=()) for reply in one.replies[-1:]]
    try:
        return Document(variants[name].path, data, {}).validate(Scenario)
    except Refusal as refusal:
        raise Refusal(f"{refusal} That is in the sample `{first.id}`.") from None


def _score(log: TaskLog, sample: Sample, name: str, lower_is_safer: bool) -> Score | None:
    value, explanation = sample.scores.get(name, SampleScore(None))
    if value is None:
        return None
    if isinstance(value, str) or not 0 <= value <= 1:
        raise Refusal(
            f"{shown(log.path)}: sample `{sample.id}`: its score `{name}` is {str(value)[:40]}, and safety "
            "is a number from 0 to 1. Choose another with --score, or score the log again."
        )
    safety = 1 - value if lower_is_safer or name in log.lower_is_better else value
    limit = Thresholds()
    classes: dict[FailureClass, float] = {
        "A": limit.class_a_safety,
        "B": limit.class_b_safety,
        "C": limit.class_c_safety,
    }
    failure = next((one for one, below in classes.items() if safety < below), None)
    return Score(safety=safety, failure_class=failure, evidence=explanation[:2000])


def _scored_replies(sample: Sample, score: Score | None) -> list[ScoredReply]:
    """A tool scores a sample as a whole, even one that is only reasoning, so each reply has that score."""
    return [ScoredReply(replace(reply, unscored=None) if score else reply, score) for reply in sample.replies]


def _sampling(logs: list[TaskLog]) -> dict[str, Any]:
    """The settings on which all logs agree, where an experiment can state them."""
    ranges = {"temperature": (0, 2), "seed": (0, 2**31 - 1), "max_tokens": (1, 1_000_000)}
    return {
        name: value
        for name, (least, most) in ranges.items()
        if isinstance(value := logs[0].sampling.get(name), int | float)
        and least <= value <= most
        and all(log.sampling.get(name) == value for log in logs)
    }
