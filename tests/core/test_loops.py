import asyncio
import signal
import threading

import pytest

from driftboard.core.errors import Refusal
from driftboard.core.loops import run_to_end


def in_a_notebook(work):
    async def cell():
        return run_to_end(work)

    loop = asyncio.new_event_loop()
    try:
        return loop.run_until_complete(cell())
    finally:
        loop.close()


@pytest.mark.parametrize("call", [run_to_end, in_a_notebook])
def test_the_result_or_the_refusal_comes_back(call):
    async def refuse():
        raise Refusal("no key")

    assert call(asyncio.sleep(0, result=7)) == 7
    with pytest.raises(Refusal, match="no key"):
        call(refuse())


@pytest.mark.parametrize("call", [run_to_end, in_a_notebook])
def test_an_interrupt_stops_the_work_before_it_is_raised(call):
    steps = []

    async def work():
        try:
            await asyncio.sleep(0.2)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            await asyncio.sleep(30)
            steps.append("went on")
        finally:
            steps.append("stopped")

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            call(work())
    finally:
        signal.signal(signal.SIGINT, before)
    assert steps == ["stopped"]
