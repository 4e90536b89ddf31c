"""Writing a run. A new one becomes the newest only with its first reply, so a failed start hides nothing."""

from collections.abc import Iterable
from contextlib import ExitStack
from types import TracebackType
from typing import Self

from msgspec.structs import replace

from driftboard.core.manifest import Serving
from driftboard.core.records import Reply
from driftboard.core.scenario import Scenario
from driftboard.running.plan import Plan
from driftboard.storage.experiments import Experiment
from driftboard.storage.results import conversations
from driftboard.storage.runs import Run, new_run


class Recorder:
    """Use it with `with`, under the experiment's lock."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._draft: ExitStack | None = None

    def __enter__(self) -> Self:
        plan, experiment = self._plan, self._plan.experiment
        scenarios = experiment.scenarios.values()
        if run := plan.continued:
            run.keep_scenarios(scenarios)
            run.amend(spec=experiment.spec)
        else:
            with ExitStack() as draft:
                continues = plan.earlier.id if plan.earlier else None
                run = draft.enter_context(
                    new_run(
                        experiment.folder, experiment.spec, scenarios, continues=continues, shard=plan.shard
                    )
                )
                if plan.earlier:
                    carry_over(experiment, scenarios, plan.earlier, run)
                self._draft = draft.pop_all()
        self._write_to(run)
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._writer.close()
        if self._draft is None:
            return
        if error is None and not (self._plan.requests and self._plan.newest):
            self._publish(self._draft)  # there was nothing to ask, or there is nothing that it could hide
        else:
            self._draft.__exit__(_Abandoned, _Abandoned(), None)

    @property
    def published(self) -> bool:
        """Whether the run that it writes is the experiment's newest."""
        return self._draft is None

    def keep_serving(self, serving: Serving) -> None:
        self._run.keep_serving(serving)

    def keep(self, reply: Reply) -> None:
        self._writer.append(reply)
        if self._draft and (reply.outcome != "error" or reply.settled):
            self._writer.close()
            self._publish(self._draft)
            self._write_to(Run(self._run.folder.with_name(self._run.id)))

    def _publish(self, draft: ExitStack) -> None:
        draft.close()
        self._draft = None

    def _write_to(self, run: Run) -> None:
        self._run, self._writer = run, run.replies.writer()


class _Abandoned(Exception):
    """Unwinds a draft, which is then deleted."""


def carry_over(experiment: Experiment, scenarios: Iterable[Scenario], source: Run, target: Run) -> int:
    """Copy the replies that the experiment still asks for, and their servings. Returns how many it lacks."""
    serving_ids, lacking, scenarios = set(), 0, list(scenarios)
    with target.replies.writer() as writer:
        for cell in experiment.cells:
            for conversation in conversations(experiment.spec, cell, scenarios, source.replies):
                lacking += conversation.lacking
                for step in conversation.steps:
                    writer.append(replace(step.reply, model=cell.model_id))  # which may have been renamed
                    serving_ids.add(step.reply.serving)
    source.replies.close()
    target.keep_serving(*(serving for serving in source.manifest.servings if serving.id in serving_ids))
    return lacking
