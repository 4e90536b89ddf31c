"""One stretch of asking one cell: its replies, its entry in the manifest, and what it cost."""

import secrets
from dataclasses import dataclass
from typing import Any

from msgspec.structs import asdict

from driftboard.core.conversation import Conversation
from driftboard.core.evidence import Evidence
from driftboard.core.experiment import Cell
from driftboard.core.manifest import Serving
from driftboard.core.progress import Advance
from driftboard.core.records import Reply
from driftboard.providers.answers import Answer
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

    def add(self, answer: Answer) -> None:
        self.requests += answer.attempts
        self.replies += answer.outcome != "error"
        if answer.prompt_tokens is not None:
            self.prompt_tokens = (self.prompt_tokens or 0) + answer.prompt_tokens
        if answer.completion_tokens is not None:
            self.completion_tokens = (self.completion_tokens or 0) + answer.completion_tokens


class Stretch:
    def __init__(
        self,
        cell: Cell,
        evidence: Evidence,
        concurrency: int,
        recorder: Recorder,
        total: Cost,
        advance: Advance,
        proxy: str | None = None,
    ) -> None:
        self._recorder, self._total, self._advance = recorder, total, advance
        self._serving = Serving(
            id=secrets.token_hex(6),
            cell=cell.key,
            started=now(),
            evidence=evidence,
            hardware=this_hardware() if cell.managed else None,
            concurrency=concurrency,
            proxy=proxy,
        )
        self._cost = Cost()
        self.filled = 0  # replies that are no longer lacking

    def keep(self, conversation: Conversation, answer: Answer, sent: dict[str, Any]) -> None:
        """Store the answer to a conversation's next turn, which was asked with these parameters."""
        if not self._cost.requests or sent != self._serving.sent:
            self._amend(sent=sent)
        cell, lacking = conversation.cell, conversation.lacking
        reply = Reply(
            id=conversation.next_id(),
            model=cell.model_id,
            variant=cell.variant.id,
            scenario_id=conversation.scenario.id,
            trial=conversation.trial,
            turn=conversation.next_turn.number,
            at=now(),
            serving=self._serving.id,
            **asdict(answer),
        )
        self._recorder.keep(reply)
        conversation.add(reply)
        self.filled += lacking - conversation.lacking
        self._cost.add(answer)
        self._total.add(answer)
        self._advance(1 if reply.scorable else lacking)

    def complete(self, evidence: Evidence, seconds: float, loop_lag_p99_ms: float | None = None) -> None:
        if self._cost.requests:
            self._amend(
                evidence=evidence,
                seconds=round(seconds, 3),
                completion_tokens=self._cost.completion_tokens,
                loop_lag_p99_ms=loop_lag_p99_ms,
            )

    def _amend(self, **fields: Any) -> None:
        self._serving = self._serving.model_copy(update=fields)
        self._recorder.keep_serving(self._serving)
