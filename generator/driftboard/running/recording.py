"""Writing a run. A new one stays hidden until its first reply, so a failed start hides nothing."""

from contextlib import ExitStack, suppress
from typing import Self

from driftboard.core.manifest import Serving
from driftboard.core.replies import Reply
from driftboard.running.plan import Plan
from driftboard.storage.runs import RUNS, Run, stored_serving
from driftboard.storage.store import new_run


class _NoReply(Exception):
    """Ends a draft without making it a run."""


class Recorder:
    """Use it with `with`, under the experiment's lock."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._drafting = plan, ExitStack()
        self.run: Run | None = None  # None while the earlier results are still the newest

    def __enter__(self) -> Self:
        plan, experiment = self._plan, self._plan.experiment
        scenarios = experiment.scenarios.values()
        if run := plan.continued:
            plan.store.keep_scenarios(scenarios)
            run.keep_spec(experiment.spec)
            self.run = run
        else:
            # Drafted now, since that takes time which would count in the first replies' latency.
            run = self._drafting.enter_context(
                new_run(experiment.folder, experiment.spec, scenarios, afresh=plan.afresh, shard=plan.shard)
            )
        self._write_to(run)
        if not (self.run or plan.cells):
            self._start_run()
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(_NoReply), self._drafting:
            self._close()
            raise _NoReply

    def start_first_run(self) -> None:
        """Also without a reply, since there is nothing that its errors could hide."""
        if self.run is None and self._plan.newest is None:
            self._start_run()

    def keep_serving(self, serving: Serving) -> None:
        self._servings.append(stored_serving(serving))

    def keep(self, reply: Reply) -> None:
        self._replies.append(reply)
        if self.run is None and (reply.outcome != "error" or reply.settled):
            self._start_run()

    def _close(self) -> None:
        self._replies.close()
        self._servings.close()

    def _start_run(self) -> None:
        self._close()
        self._drafting.close()
        self.run = Run(self._plan.experiment.folder / RUNS / self._run_id)
        self._write_to(self.run)

    def _write_to(self, run: Run) -> None:
        self._run_id = run.id
        self._replies, self._servings = run.own_replies().writer(), run.serving_log().writer()
