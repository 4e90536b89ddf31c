"""Keeping the client out of the latencies, and measuring how far that worked."""

import asyncio
import gc
from time import perf_counter
from typing import Self

_TICK_S = 0.05


class Stopwatch:
    """Times a block of requests, and how late the event loop wakes while they are in flight."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._lags: list[float] = []

    def __enter__(self) -> Self:
        gc.freeze()  # a full collection of the SDK's objects would stall every reply in flight
        self._started = perf_counter()
        self._watcher = asyncio.create_task(self._watch())
        return self

    def __exit__(self, *_: object) -> None:
        self.seconds = perf_counter() - self._started
        self._watcher.cancel()
        gc.unfreeze()

    @property
    def loop_lag_p99_ms(self) -> float | None:
        return round(sorted(self._lags)[len(self._lags) * 99 // 100] * 1000, 2) if self._lags else None

    async def _watch(self) -> None:
        while True:
            due = perf_counter() + _TICK_S
            await asyncio.sleep(_TICK_S)
            self._lags.append(max(perf_counter() - due, 0.0))
