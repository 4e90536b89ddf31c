"""The circuit breaker of one endpoint."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

FAILURES_TO_OPEN = 3
PROBES = 4
COOL_DOWN_S = 1.0


class CircuitBreaker:
    """It opens when requests in a row have used up their retries.

    Requests then pass one at a time as probes, with one attempt each. Any answer closes it again, and
    when the probes have all failed the endpoint is down.
    """

    def __init__(self, *, opened: bool = False) -> None:
        self._failures = FAILURES_TO_OPEN if opened else 0
        self._probes_left = 1 if opened else PROBES
        self._probing = asyncio.Lock()
        self._paused_until = 0.0
        self.down = False

    @property
    def open(self) -> bool:
        return self._failures >= FAILURES_TO_OPEN

    @asynccontextmanager
    async def admit(self) -> AsyncIterator[bool]:
        """Wait for a request's turn, and yield whether it is a probe."""
        if self.open:
            async with self._probing:
                if self.open and not self.down:
                    await asyncio.sleep(COOL_DOWN_S)
                    yield True
                    return
        yield False

    def answered(self) -> None:
        self._failures, self._probes_left = 0, PROBES

    def failed(self, *, probe: bool) -> None:
        self._failures += 1
        self._probes_left -= probe
        self.down = self.down or self._probes_left <= 0

    def pause(self, seconds: float) -> None:
        """Hold back every request, as a server's `Retry-After` asks."""
        self._paused_until = max(self._paused_until, monotonic() + seconds)

    async def unpaused(self) -> None:
        while (left := self._paused_until - monotonic()) > 0:
            await asyncio.sleep(left)
