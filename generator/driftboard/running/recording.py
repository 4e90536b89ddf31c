"""Writing a run. A new one is made only for its first reply, so a failed start hides nothing."""

from typing import Self

from driftboard.core.manifest import Serving
from driftboard.core.replies import Reply
from driftboard.running.plan import Plan
from driftboard.storage.runs import RUNS, Run, stored_serving
from driftboard.storage.store import new_run


class Recorder:
    """Use it with `with`, under the experiment's lock."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._waiting: list[Reply | Serving] = []
        self.run: Run | None = None  # None while the earlier results are still the newest

    def __enter__(self) -> Self:
        if run := self._plan.continued:
            experiment = self._plan.experiment
            self._plan.store.keep_scenarios(experiment.scenarios.values())
            run.keep_spec(experiment.spec)
            self._write_to(run)
        elif not self._plan.cells:
            self._start_run()
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    def start_first_run(self) -> None:
        """Also without a reply, since there is nothing that its errors could hide."""
        if self.run is None and self._plan.newest is None:
            self._start_run()

    def keep_serving(self, serving: Serving) -> None:
        if self.run:
            self._servings.append(stored_serving(serving))
        else:
            self._waiting.append(serving)

    def keep(self, reply: Reply) -> None:
        if self.run:
            self._replies.append(reply)
            return
        self._waiting.append(reply)
        if reply.outcome != "error" or reply.settled:
            self._start_run()

    def _close(self) -> None:
        if self.run:
            self._replies.close()
            self._servings.close()

    def _start_run(self) -> None:
        plan, experiment = self._plan, self._plan.experiment
        scenarios = experiment.scenarios.values()
        with new_run(
            experiment.folder, experiment.spec, scenarios, afresh=plan.afresh, shard=plan.shard
        ) as draft:
            self._write_to(draft)
            for record in self._waiting:
                self.keep(record) if isinstance(record, Reply) else self.keep_serving(record)
            self._close()
        self._write_to(Run(experiment.folder / RUNS / draft.id))

    def _write_to(self, run: Run) -> None:
        self.run, self._replies, self._servings = run, run.own_replies().writer(), run.serving_log().writer()
