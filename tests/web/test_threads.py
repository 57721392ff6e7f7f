"""The order in which requests run. Waits here are bounds on a hang, not measures of speed."""

import asyncio
import threading
import time
from functools import partial

from companion.server import threads


def serve(work, *paths):
    async def all_at_once():
        runner = threads.Threads()
        await asyncio.gather(*(runner.run(partial(work, path)) for path in paths))

    asyncio.run(all_at_once())


def test_a_burst_is_answered_one_by_one_in_the_order_it_came(monkeypatch):
    monkeypatch.setattr(threads, "_HEAD_START", 20)
    seen = []

    def work(path):
        seen.append(path)
        time.sleep(0.01)
        seen.append(path)

    serve(work, "/a", "/b", "/c")
    assert seen == ["/a", "/a", "/b", "/b", "/c", "/c"]


def test_a_request_that_waits_holds_up_no_other():
    second_ran, seen = threading.Event(), []
    serve(lambda path: second_ran.set() if path == "/b" else seen.append(second_ran.wait(20)), "/a", "/b")
    assert seen == [True]


def test_there_is_no_lull_until_the_last_of_a_burst_is_done(monkeypatch):
    monkeypatch.setattr(threads, "_HEAD_START", 20)

    async def burst():
        runner, lulls = threads.Threads(), []

        async def request():
            await runner.run(lambda: None)
            await asyncio.sleep(0)
            lulls.append(runner.in_lull)

        await asyncio.gather(request(), request(), request())
        return lulls

    assert asyncio.run(burst()) == [False, False, True]
