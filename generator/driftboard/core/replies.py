"""The one reply type, from a provider's stream to the dataset."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from driftboard.core.messages import Message
from driftboard.core.records import Record

Outcome = Literal["ok", "truncated", "empty", "refused", "error"]
# Why a reply gets no score, though asking again would not help. A grader finds the last two.
Unscored = Literal["only_reasoning", "too_long", "prompt_cut", "not_in_source", "language", "unchecked_call"]


class Usage(Struct, frozen=True, omit_defaults=True, gc=False):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Timing(Struct, frozen=True, omit_defaults=True, gc=False):
    latency_ms: float | None = None
    ttft_ms: float | None = None


class Token(Struct, frozen=True, array_like=True, gc=False):
    """A token of the answer, with log-probabilities as the server gave them."""

    text: str
    logprob: float
    top: tuple[tuple[str, float], ...] = ()  # the likeliest tokens at this place, likeliest first


class Reply(Record, frozen=True, kw_only=True):
    """The result of one request. A provider fills in what came, and the runner where it belongs."""

    # For people who read the file: `id` is the reply's identity.
    model: str = ""
    variant: str = ""
    scenario_id: str = ""
    trial: int = 0
    turn: int = 0

    outcome: Outcome
    message: Message = Message()
    tokens: tuple[Token, ...] = ()  # only where log-probabilities were asked for, and given
    tool_results: tuple[str, ...] = ()  # imported only: what its calls returned, where the source ran them
    served_model: str | None = None  # as the server named it
    usage: Usage = Usage()
    timing: Timing = Timing()
    cached: bool = False  # a gateway answered from its cache, so this is no new sample and has no timing
    error: str | None = None  # the server's words, which are never published
    unscored: Unscored | None = None
    looping: bool = False
    attempts: int = 1
    at: str | None = None
    serving: str | None = None  # the id of the `Serving` that gave it

    @property
    def text(self) -> str:
        return self.message.text

    @property
    def settled(self) -> bool:
        """Whether it is unscored for good."""
        return self.unscored is not None

    @property
    def scorable(self) -> bool:
        return self.outcome != "error" and self.unscored is None


def after_opened_thought(reply: Reply) -> Reply:
    """Where the chat template opens a thought, a reply that was cut before closing it is only reasoning."""
    said = reply.message
    if reply.outcome != "truncated" or said.reasoning or said.tool_calls or reply.unscored:
        return reply
    return replace(reply, message=Message(reasoning=said.text), tokens=(), unscored="only_reasoning")
