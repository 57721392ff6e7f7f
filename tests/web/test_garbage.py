"""Sweeps between requests must not let garbage stay for ever."""

import gc
import weakref

from companion.server import garbage


class Ring:
    def __init__(self):
        self.next = self


def test_what_outlived_a_sweep_goes_with_the_next_full_one(monkeypatch):
    monkeypatch.setattr(garbage, "_SWEEPS_TO_A_FULL_ONE", 3)
    gc.collect()
    ring = Ring()
    watched, kept = weakref.ref(ring), []
    garbage.sweep()
    del ring
    for _ in range(3):
        garbage.sweep()
        kept.append(watched() is not None)
    assert kept == [True, True, False]
