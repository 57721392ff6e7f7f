"""What a stream sends and when, on a clock that jumps to the next timer."""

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


def relayed(listener, views, until, is_open=lambda now: True, send_takes=0):
    """All that is sent, each with its second. `is_open` says when a write needs no wait."""
    clock, sent = Jumping(), []
    loop = asyncio.SelectorEventLoop(clock)
    loop.time = lambda: clock.now

    def write(content):
        if is_open(clock.now):
            sent.append((round(clock.now, 3), content))
        return is_open(clock.now)

    async def send(event):
        await asyncio.sleep(send_takes)
        sent.append((round(clock.now, 3), event["body"]))

    async def relay():
        await stream._Relay(listener, write).run(send)

    for second, view in views:
        loop.call_at(second, listener.give, view)
    loop.call_at(until, listener.end)
    loop.run_until_complete(relay())
    loop.close()
    return sent


@pytest.fixture(params=[True, False], ids=["written at once", "sent by the task"])
def pings(request):
    def seconds(wants_html, views_at, until):
        views = [(second, b"{}") for second in views_at]
        sent = relayed(Listener("table", (), wants_html), views, until, lambda now: request.param)
        return [second for second, content in sent if content.startswith(b"event: ping")]

    return seconds


@pytest.mark.parametrize("views_at", [(), (1, 2, 4, 8, 9, 12)])
def test_a_program_is_pinged_every_five_seconds(pings, views_at):
    assert pings(False, views_at, until=16) == [5, 10, 15]


def test_a_page_is_pinged_after_each_five_seconds_of_silence(pings):
    assert pings(True, (), until=16) == [5, 10, 15]
    assert pings(True, (1, 2, 4, 8, 14), until=25) == [13, 19, 24]


def test_no_view_overtakes_one_that_had_to_wait():
    views = [(0.5, b"1"), (1, b"2"), (1.5, b"3"), (4, b"4")]
    sent = relayed(Listener("table", (), False), views, 4.5, lambda now: not 0.9 < now < 1.1, send_takes=1)
    assert sent[:4] == [(0.5, b"data: 1\n\n"), (2, b"data: 2\n\n"), (3, b"data: 3\n\n"), (4, b"data: 4\n\n")]
