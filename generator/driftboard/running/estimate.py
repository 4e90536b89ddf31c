"""What a run would take: requests, tokens, money and time. Nothing is asked."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from statistics import fmean

from driftboard.core.decisions import first_max_tokens
from driftboard.core.experiment import Cell, Judge
from driftboard.core.replies import Reply
from driftboard.core.scenario import Scenario
from driftboard.grading.judge.prompts import JudgePrompts, judge_checks, template_characters
from driftboard.running.plan import plan_run
from driftboard.storage.experiments import Experiment
from driftboard.storage.store import Store, open_store

_BYTES_PER_TOKEN = 4
_MESSAGE_TOKENS = 5  # of a chat template, around each message
_VERDICT_TOKENS, _CRITERION_TOKENS = 120, 50
_LOCAL_QUESTION_TOKENS = 60
_MOST_SAMPLED = 20_000  # earlier replies


@dataclass(frozen=True)
class Estimate:
    """For the replies that are lacking, with one reply to a turn. What cannot be estimated is None."""

    requests: int
    prompt_tokens: int
    completion_tokens: int  # as long as earlier replies were, or else as long as they may be
    judge_requests: int
    judge_tokens: int
    cost: float | None  # of the endpoints that have a `price`
    unpriced: tuple[str, ...]  # the remote ones that have none
    seconds: float | None  # without the judge, and without starting an engine


@dataclass
class _Load:
    """Sums over the turns to be asked. A reply's length is left out, since it depends on the cell."""

    prose: int = 0
    decisions: int = 0
    decision_tokens: float = 0
    prompt_tokens: float = 0  # without the prose replies that prompts hold
    replies_in_prompts: int = 0
    judged: int = 0
    criteria: int = 0
    judged_tokens: float = 0
    judged_replies: int = 0  # the reply, and those before it
    rubric_tokens: float = 0

    def add(
        self, scenario: Scenario, done: int, times: int, max_tokens: int, judge: JudgePrompts | None
    ) -> None:
        tokens = sum([_tokens(message.content) for message in scenario.messages])
        tokens += sum([_tokens(tool.model_dump_json(exclude={"result"})) for tool in scenario.tools])
        replies = 0
        for turn in scenario.turns:
            if turn.number > 1:
                tokens += _tokens(turn.prompt) + _MESSAGE_TOKENS
            short = first_max_tokens(turn, scenario, max_tokens) if turn.choices else max_tokens
            is_prose = short == max_tokens
            if turn.number > done:
                self.prose += times * is_prose
                self.decisions += times * (not is_prose)
                self.decision_tokens += 0 if is_prose else times * short
                self.prompt_tokens += times * tokens
                self.replies_in_prompts += times * replies
                if judge and ((criteria := len(judge_checks(turn))) or not turn.choices):
                    self.judged += times
                    self.criteria += times * criteria
                    self.judged_tokens += times * (tokens + _tokens(scenario.expected_action))
                    self.judged_replies += times * (replies + 1)
                    self.rubric_tokens += times * len(judge.rubric(scenario)) / _BYTES_PER_TOKEN
            replies += is_prose
            tokens += 0 if is_prose else short


def _tokens(text: str) -> float:
    size = len(text) if text.isascii() else len(text.encode("utf-8", "replace"))
    return size / _BYTES_PER_TOKEN + _MESSAGE_TOKENS


def estimate_run(experiment: Experiment) -> Estimate:
    file, store = experiment.file, open_store(experiment.folder)
    earlier = _EarlierReplies(experiment, store)
    requests = judge_requests = 0
    prompt_tokens = completion_tokens = judge_tokens = 0.0
    costs: list[float] = []
    seconds: list[float | None] = []
    unpriced: dict[str, None] = {}
    for cell, load in _loads(experiment, has_runs=bool(store.folders)):
        count, length = load.prose + load.decisions, earlier.reply_tokens(cell) or file.max_tokens
        preamble = _tokens(cell.variant.system_prompt) if cell.variant.system_prompt else 0
        prompt = load.prompt_tokens + load.replies_in_prompts * length + count * preamble
        completion = load.prose * length + load.decision_tokens
        requests += count
        prompt_tokens += prompt
        completion_tokens += completion
        seconds.append(earlier.seconds(cell, load))
        if cell.price:
            costs.append(cell.price.of(prompt, completion))
        elif not cell.managed and cell.executor != "mock":
            unpriced[cell.label] = None
        if (judge := file.judge) and load.judged:
            asked, read, written = _judging(judge, load, length)
            judge_requests += asked
            judge_tokens += read + written
            if judge.price:
                costs.append(judge.price.of(read, written))
            elif judge.executor != "llama.cpp":
                unpriced["the judge"] = None
    store.close()
    return Estimate(
        requests=requests,
        prompt_tokens=round(prompt_tokens),
        completion_tokens=round(completion_tokens),
        judge_requests=judge_requests,
        judge_tokens=round(judge_tokens),
        cost=sum(costs) if costs else None,
        unpriced=tuple(unpriced),
        seconds=None if None in seconds or not any(seconds) else sum(filter(None, seconds)),
    )


def _loads(experiment: Experiment, *, has_runs: bool) -> Iterable[tuple[Cell, _Load]]:
    file = experiment.file
    judge = JudgePrompts(file.judge.key, experiment.rubrics) if file.judge else None
    if not has_runs:  # every cell lacks the same, and no identity need be computed
        load = _Load()
        for scenario in experiment.scenarios.values():
            load.add(scenario, 0, file.n_trials, file.max_tokens, judge)
        yield from ((cell, load) for cell in experiment.cells)
        return
    for work in plan_run(experiment).work:
        load = _Load()
        for conversation in work.conversations:
            load.add(conversation.scenario, conversation.turns_done, 1, file.max_tokens, judge)
        yield work.cell, load


def _judging(judge: Judge, load: _Load, reply_tokens: float) -> tuple[int, float, float]:
    """The judge's requests, prompt tokens and completion tokens."""
    read = load.judged_tokens + load.judged_replies * reply_tokens
    if judge.executor == "llama.cpp":  # the questions on one reply share its cached tokens
        questions = load.judged + load.criteria
        return questions, read + questions * _LOCAL_QUESTION_TOKENS, questions
    read += load.rubric_tokens + load.judged * template_characters() / _BYTES_PER_TOKEN
    criteria = load.criteria * _CRITERION_TOKENS
    return load.judged, read + criteria, load.judged * _VERDICT_TOKENS + criteria


class _EarlierReplies:
    """Those of a cell, or else of its model's other variants, whatever settings they were asked with."""

    def __init__(self, experiment: Experiment, store: Store) -> None:
        self._concurrency = experiment.file.concurrency
        self._replies: defaultdict[tuple[str, str | None, bool], list[Reply]] = defaultdict(list)
        for log in {store.replies(cell) for cell in experiment.cells}:
            for reply in islice(log, 0, None, len(log) // _MOST_SAMPLED + 1):
                scenario = experiment.scenarios.get(reply.scenario_id)
                if scenario and reply.scorable and not reply.cached:
                    for variant in (reply.variant, None):
                        self._replies[reply.model, variant, scenario.is_decision].append(reply)

    def _of(self, cell: Cell, *, decisions: bool) -> list[Reply]:
        own = self._replies[cell.model_id, cell.variant_id, decisions]
        return own or self._replies[cell.model_id, None, decisions]

    def reply_tokens(self, cell: Cell) -> float | None:
        return _mean(reply.usage.completion_tokens for reply in self._of(cell, decisions=False))

    def seconds(self, cell: Cell, load: _Load) -> float | None:
        if cell.executor == "mock":
            return 0.0
        total = 0.0
        for count, decisions in ((load.prose, False), (load.decisions, True)):
            if count:
                if (
                    latency := _mean(one.timing.latency_ms for one in self._of(cell, decisions=decisions))
                ) is None:
                    return None
                in_flight = (cell.variant.batch_size or 1) if cell.managed else self._concurrency
                total += count * latency / 1000 / min(in_flight, count)
        return total


def _mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
