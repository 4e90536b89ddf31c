"""Finding prompts that a server cut to fit its context, without saying so.

A count of prompt tokens can only raise the suspicion, since tokenizers differ and some servers leave cached
tokens out. So the request is sent again with a few words added to each message: a server that read it whole
counts them all.
"""

from msgspec.structs import replace

from driftboard.providers.requests import Request
from driftboard.providers.vendors import TOKEN_LIMIT_FIELDS

REMEDY = (
    "the server cut a prompt to fit its context, so that reply is not scored. Raise the context length "
    "(Ollama: OLLAMA_CONTEXT_LENGTH or num_ctx), then renew the model's `revision`."
)
_PADDING_WORDS = 16
_LONG_PROMPT_TOKENS = 1000  # half of the smallest context that a server has by default
_SMALLEST_CONTEXT = 128
_MOST_BYTES_PER_TOKEN = 8
_NEAR_TOKENS = 5  # a server keeps some of its context for the reply


class CutDetector:
    """What one endpoint has shown of its context."""

    def __init__(self) -> None:
        self._whole_bytes = 0  # the longest prompt that was read whole
        self._ceilings: set[int] = set()  # counts at which a prompt was cut

    def is_known_cut(self, request: Request, counted: int) -> bool:
        return counted in self._ceilings and _fills_a_context(request, counted)

    def is_suspect(self, request: Request, counted: int, *, cuts_prompts: bool) -> bool:
        """`cuts_prompts`: the server is of a kind that drops whole messages too, which no count shows."""
        if _fills_a_context(request, counted):
            return True
        if (size := _bytes(request)) <= self._whole_bytes:
            return False
        if cuts_prompts:
            return size > _SMALLEST_CONTEXT * 2
        if size < _LONG_PROMPT_TOKENS * 2:
            return False
        words = sum(len(message.text.split()) for message in request.messages)
        least = max(words, size // _MOST_BYTES_PER_TOKEN)
        return least >= _LONG_PROMPT_TOKENS and counted < least

    def was_cut(self, request: Request, counted: int, counted_with_padding: int) -> bool:
        added = _PADDING_WORDS * sum(bool(message.text) for message in request.messages)
        if cut := counted_with_padding - counted < added - _PADDING_WORDS / 2:
            self._ceilings.add(counted)
        else:
            self._whole_bytes = max(self._whole_bytes, _bytes(request))
        return cut


def padded(request: Request) -> Request:
    """The request with words added to each message."""
    messages = [
        replace(message, text=message.text + " that" * _PADDING_WORDS) if message.text else message
        for message in request.messages
    ]
    return replace(request, messages=messages, top_logprobs=None)


def for_one_token(request: Request) -> Request:
    extra_body = {name: 1 if name in TOKEN_LIMIT_FIELDS else one for name, one in request.extra_body.items()}
    return replace(request, max_tokens=1, extra_body=extra_body)


def _bytes(request: Request) -> int:
    texts = [message.text for message in request.messages] + [
        tool.model_dump_json() for tool in request.tools
    ]
    return len("".join(texts).encode("utf-8", "replace"))


def _fills_a_context(request: Request, counted: int) -> bool:
    """Contexts come in round sizes."""
    is_round = counted > _NEAR_TOKENS and min(-counted % 512, -counted % 1000) <= _NEAR_TOKENS
    return is_round and _bytes(request) > counted
