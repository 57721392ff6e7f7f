"""When a stream is pinged, on a clock that jumps to the next timer."""

import asyncio
import selectors

import pytest

from companion.server import stream
from companion.server.hub import Listener


class Jumping(selectors.DefaultSelector):
    now = 0

    def select(self, timeout=None):
        self.now += timeout
        return super().select(0)


def pings(wants_html, views_at, until):
    clock, listener, sent = Jumping(), Listener("table", (), wants_html), []
    loop = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.now

    async def send(event):
        if event["body"].startswith(b"event: ping"):
            sent.append(round(clock.now, 3))

    for second in views_at:
        loop.call_at(second, listener.give, b"{}")
    loop.call_at(until, listener.end)
    loop.run_until_complete(stream._relay(listener, send))
    loop.close()
    return sent


@pytest.mark.parametrize("views_at", [(), (1, 2, 4, 8, 9, 12)])
def test_a_program_is_pinged_every_five_seconds(views_at):
    assert pings(False, views_at, until=16) == [5, 10, 15]


def test_a_page_is_pinged_after_each_five_seconds_of_silence():
    assert pings(True, (), until=16) == [5, 10, 15]
    assert pings(True, (1, 2, 4, 8, 14), until=25) == [13, 19, 24]
