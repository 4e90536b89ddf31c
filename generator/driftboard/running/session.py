"""One session of asking one cell: its replies, its `Serving` record, and what it cost."""

import secrets
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from driftboard.core.conversation import Conversation
from driftboard.core.evidence import Evidence
from driftboard.core.experiment import Cell
from driftboard.core.manifest import Serving
from driftboard.core.replies import Reply
from driftboard.running.recording import Recorder
from driftboard.storage.files import now
from driftboard.storage.provenance import this_hardware


@dataclass
class Cost:
    """Tokens are None until a server has counted some."""

    requests: int = 0  # retries included
    replies: int = 0
    prompt_tokens: int | None = None
    completion_tokens: int | None = None

    def add(self, reply: Reply) -> None:
        self.requests += reply.attempts
        self.replies += reply.outcome != "error"
        if reply.usage.prompt_tokens is not None:
            self.prompt_tokens = (self.prompt_tokens or 0) + reply.usage.prompt_tokens
        if reply.usage.completion_tokens is not None:
            self.completion_tokens = (self.completion_tokens or 0) + reply.usage.completion_tokens


class ServingSession:
    def __init__(
        self, cell: Cell, evidence: Evidence, recorder: Recorder, total: Cost, proxy: str | None = None
    ) -> None:
        self._recorder, self._total = recorder, total
        self._serving = Serving(
            id=secrets.token_hex(6),
            cell=cell.key,
            started=now(),
            evidence=evidence,
            hardware=this_hardware() if cell.managed else None,
            proxy=proxy,
        )
        self._cost = Cost()
        self._seconds = 0.0
        self._loop_lag_p99_ms: float | None = None
        self.concurrency = 0  # the most requests that were in flight

    def keep(self, conversation: Conversation, reply: Reply, sent: dict[str, Any]) -> None:
        """Store a conversation's next reply, which was asked for with these parameters."""
        if not self._cost.requests or sent != self._serving.sent:
            self._amend(sent=sent)
        cell = conversation.cell
        reply = replace(
            reply,
            id=conversation.next_id(),
            model=cell.model_id,
            variant=cell.variant.id,
            scenario_id=conversation.scenario.id,
            trial=conversation.trial,
            turn=conversation.next_turn.number,
            at=now(),
            serving=self._serving.id,
        )
        self._recorder.keep(reply)
        conversation.add(reply)
        self._cost.add(reply)
        self._total.add(reply)

    def note_opened_thought(self) -> None:
        if not self._serving.template_opens_thought:
            self._amend(template_opens_thought=True)

    def keep_probe(self, reply: Reply) -> None:
        """It is paid for, but is no part of this session's figures."""
        self._total.requests += reply.attempts
        if reply.outcome != "error":
            self._recorder.keep(reply)

    def add_time(self, seconds: float, loop_lag_p99_ms: float | None = None) -> None:
        self._seconds += seconds
        if loop_lag_p99_ms is not None:
            self._loop_lag_p99_ms = max(loop_lag_p99_ms, self._loop_lag_p99_ms or 0.0)

    def complete(self, evidence: Evidence) -> None:
        if self._cost.requests:
            self._amend(
                evidence=evidence,
                seconds=round(self._seconds, 3),
                completion_tokens=self._cost.completion_tokens,
                loop_lag_p99_ms=self._loop_lag_p99_ms,
            )

    def _amend(self, **fields: Any) -> None:
        self._serving = self._serving.model_copy(update={**fields, "concurrency": self.concurrency})
        self._recorder.keep_serving(self._serving)
