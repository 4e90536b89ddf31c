"""Finding the answer's tokens among all that a server gave log-probabilities for."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from driftboard.core.messages import Message
from driftboard.core.replies import Token


class RawToken(NamedTuple):
    token: Token
    spelling: bytes  # which may be part of a character


def answer_tokens(raw: Sequence[RawToken], message: Message) -> tuple[Token, ...]:
    """The tokens from the answer's start, as far as they spell it. None if that start is not among them.

    Servers trim white space and take out markers, and some leave tokens out, so only the letters are matched.
    """
    pieces = [_letters(one.spelling) for one in raw]
    starts = [0, *accumulate(map(len, pieces))]
    spelled, answer = b"".join(pieces), _letters(message.text.encode())
    if not answer:  # the first token then shows how likely an answer was
        return () if message.reasoning or message.tool_calls else tuple([one.token for one in raw[:1]])
    thought = _letters(message.reasoning.encode())
    thought_at = spelled.find(thought)
    after_thought = bisect_left(starts, thought_at + len(thought)) if thought_at >= 0 else 0
    places = [at for at in range(after_thought, len(raw)) if pieces[at]]
    whole = [at for at in places if spelled.startswith(answer, starts[at])]
    if thought_at < 0:
        # The reasoning's tokens may be there in part, and may name the answer. Only an end of turn follows.
        whole = [at for at in whole[-1:] if _is_end_of_turn(spelled[starts[at] + len(answer) :])]
    if not (firsts := whole or ([] if thought else places[:1])):
        return ()
    first = firsts[0]
    spelling = list(
        takewhile(
            lambda at: answer.startswith(pieces[at], starts[at] - starts[first]),
            places[places.index(first) :],
        )
    )
    if not spelling:
        return ()
    # White space that opens a reply is kept, since the model could have answered in its place.
    start = 0 if not thought and starts[first] == 0 else first
    return tuple([one.token for one in raw[start : spelling[-1] + 1]])


def _letters(spelling: bytes) -> bytes:
    return b"".join(spelling.split())


def _is_end_of_turn(rest: bytes) -> bool:
    return not rest or (rest.startswith(b"<") and rest.endswith(b">") and rest.count(b"<") == 1)
