"""The grading step: it runs Python checks, asks the judge, and stores the grades. All else only reads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Self

from driftboard.core.budget import Budget
from driftboard.core.checks.python import PythonCheck
from driftboard.core.conversation import Conversation
from driftboard.core.errors import count_of
from driftboard.core.experiment import ExperimentFile, Judge
from driftboard.core.masking import public_name
from driftboard.core.progress import SILENT, Progress
from driftboard.core.scoring import unanswered_score
from driftboard.grading.graded import available_graders, graded, rejected_caveat
from driftboard.grading.graders import RULES, JudgeGrader
from driftboard.grading.judge.prompts import JudgePrompt, needs_judge
from driftboard.grading.python_checks import PYTHON, CheckFailed, PythonRunner, python_score_id
from driftboard.providers.endpoints import Endpoint, find_endpoint
from driftboard.storage.opinions import Rater, ScoreCache, keep_rater, raters
from driftboard.storage.results import Results

if TYPE_CHECKING:
    from driftboard.grading.judge.asking import RemoteJudge

Conversations = Callable[[], Iterable[Conversation]]


def judge_endpoint(judge: Judge) -> Endpoint | None:
    """None for a judge that driftboard serves itself. A missing key is refused."""
    if judge.executor == "llama.cpp":
        return None
    return find_endpoint(
        judge.protocol,
        judge.base_url,
        judge.api_key_env,
        user=f"The judge {judge.model}",
        headers=judge.extra_headers,
        query=judge.extra_query,
    )


class GradingSession:
    """Use it with `with`, under the experiment's lock. With `repair`, stored grades are checked too."""

    def __init__(
        self,
        results: Results,
        file: ExperimentFile,
        judge: Judge | None,
        progress: Progress = SILENT,
        budget: Budget | None = None,
        *,
        repair: bool = False,
    ) -> None:
        self._results, self._file, self._judge, self._progress = results, file, judge, progress
        self._budget, self._stack = budget or Budget(), ExitStack()
        self._python, self._runner = ScoreCache(results.folder, PYTHON), PythonRunner()
        self._python_problem: str | None = None
        self._asker: RemoteJudge | None = None
        self._has_python = any(
            isinstance(check, PythonCheck)
            for scenario in results.scenarios.values()
            for _, check in scenario.located_checks()
        )
        self._keep_judge()
        # The keyless grades are kept beside a judge's, to hold against them.
        names = [judge.grader, *{RULES} & set(available_graders(results))] if judge else [RULES]
        self._views = [graded(results, name, recompute=repair, python=self._python) for name in names]
        self.graded = self._views[0]

    def __enter__(self) -> Self:
        self._results.keep_spec()
        self._stack.enter_context(self._python)
        if isinstance(self.graded.grader, JudgeGrader):
            self._stack.enter_context(self.graded.grader.verdicts)
        self._writers = [self._stack.enter_context(view.writer()) for view in self._views]
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    @property
    def last_problem(self) -> str | None:
        """Why a reply was left ungraded."""
        problems = [self._python_problem, self._asker.stats.last_problem if self._asker else None]
        return "; ".join(filter(None, problems)) or None

    def grade(self, conversations: Sequence[Conversation]) -> int:
        """Grade and store these, and set their steps' grades. Returns how many replies are left ungraded."""
        self._gather_scores(lambda: conversations, SILENT)
        ungraded = 0
        for view, writer in reversed(list(zip(self._views, self._writers, strict=True))):
            ungraded = sum(view.grade(conversation, writer) for conversation in conversations)
        return ungraded

    def grade_all(self) -> int:
        """The same for every stored reply."""
        results = self._results
        self._gather_scores(
            lambda: (one for cell in results.cells for one in results.every_conversation(cell)),
            self._progress,
        )
        return [view.store(self._progress) for view in reversed(self._views)][-1]

    def judge_cost(self) -> str:
        requests, tokens = (self._asker.stats.requests, self._asker.stats.tokens) if self._asker else (0, 0)
        counted = f" and {count_of(tokens, 'token')}" if tokens else ""  # a server may count none
        return f"The judge took {count_of(requests, 'request')}{counted}."

    def _gather_scores(self, conversations: Conversations, progress: Progress) -> None:
        if self._has_python:
            keep_rater(self._results.folder, Rater(name=PYTHON, kind="python"))
            for conversation in conversations():
                self._run_python(conversation)
        if not (self._judge and isinstance(grader := self.graded.grader, JudgeGrader)):
            return
        if total := sum(1 for _ in _unjudged(conversations(), grader)):
            asker = self._asker = self._asker or self._start(self._judge)
            with progress.task(f"Asking {grader.name}", total, "verdicts") as advance:
                asker.ask(_unjudged(conversations(), grader), grader.verdicts, advance)
            self._keep_judge(asker.stats.rejected)

    def _run_python(self, conversation: Conversation) -> None:
        for step in conversation.answered:
            for check in step.turn.invariants if unanswered_score(step) is None else ():
                if (
                    not isinstance(check, PythonCheck)
                    or python_score_id(conversation, step, check) in self._python
                ):
                    continue
                try:
                    self._python.add(self._runner.score(conversation, step, check))
                except CheckFailed as failure:
                    self._python_problem = str(failure)

    def _start(self, judge: Judge) -> "RemoteJudge":
        from driftboard.grading.judge.asking import RemoteJudge

        results, file, endpoint = self._results, self._file, judge_endpoint(judge)
        meter = self._budget.meter(judge.price, remote=endpoint is not None)
        if endpoint is None:
            from driftboard.grading.judge.local import LocalJudge

            servings = (one for cell in results.cells for one in results.servings(cell))
            tested = frozenset(
                used.sha256 for one in servings for used in one.evidence.model_files if used.role != "draft"
            )
            return LocalJudge(
                judge,
                results.folder,
                meter,
                self._stack,
                tested_files=tested,
                timeout_s=file.timeout_s,
                progress=self._progress,
            )
        if endpoint.proxy_variable:
            self._progress.note(endpoint.proxy_note("the judge's"))
        return RemoteJudge(judge, endpoint, meter, concurrency=file.concurrency, timeout_s=file.timeout_s)

    def _keep_judge(self, rejected: Iterable[str] = ()) -> None:
        """Record who the judge is, and which settings it was asked without."""
        if (judge := self._judge) is None:
            return
        folder, model = self._results.folder, public_name(judge.model)
        earlier = raters(folder).get(judge.grader)
        known = earlier.rejected if earlier and earlier.judge_key == judge.key else ()
        settings = tuple(sorted({*known, *rejected}))
        rater = Rater(
            name=judge.grader,
            kind="judge",
            description=model,
            judge_key=judge.key,
            rejected=settings,
            local=judge.executor == "llama.cpp",
        )
        keep_rater(folder, rater)
        if settings != known and isinstance(grader := self.graded.grader, JudgeGrader):
            self._progress.note(caveat := rejected_caveat(model, settings))
            grader.caveats += (caveat,)


def _unjudged(conversations: Iterable[Conversation], grader: JudgeGrader) -> Iterator[JudgePrompt]:
    seen: set[str] = set()  # trials and variants that said the same share one verdict
    for conversation in conversations:
        for step in filter(needs_judge, conversation.answered):
            prompt = grader.prompts.of(conversation, step)
            if prompt.id not in seen and prompt.id not in grader.verdicts:
                seen.add(prompt.id)
                yield prompt
