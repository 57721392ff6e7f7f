"""Runs requests in threads, in the order they came."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

THREADS = 16
_HEAD_START = 0.01
"""The seconds for which a request runs alone. One that takes longer is mostly waiting, and holds up nobody."""


class Threads:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(THREADS, "request")
        self._turn = asyncio.Lock()

    @property
    def in_lull(self) -> bool:
        """No request is waiting, or in its head start."""
        return not self._turn.locked()

    async def run(self, work: Callable[[], T]) -> T:
        # Threads share one interpreter, so in a burst all would finish last, and streams would wait for them all.
        async with self._turn:
            running = asyncio.get_running_loop().run_in_executor(self._pool, work)
            await asyncio.wait([running], timeout=_HEAD_START)
        return await running
