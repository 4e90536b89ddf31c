"""A fixed number of workers over any number of items."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

T = TypeVar("T")

# Workers that start together also finish together, and each then waits in line to be timed.
_STAGGER_S = 0.003


async def for_each(items: Iterable[T], work: Callable[[T], Awaitable[None]], *, workers: int) -> None:
    """The first exception stops every worker, and is raised as itself."""
    queue = iter(items)

    async def worker(first: T) -> None:
        await work(first)
        for item in queue:
            await work(item)

    try:
        async with asyncio.TaskGroup() as group:
            for _, item in zip(range(workers), queue, strict=False):
                group.create_task(worker(item))
                await asyncio.sleep(_STAGGER_S)
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
