"""Collects garbage between requests, so that a collection seldom lands in a burst of taps."""

import gc

_SWEEPS_TO_A_FULL_ONE = 10_000
"""A full collection holds up every table for 100 ms with a thousand streams open."""


def take_over() -> None:
    """What is loaded now lives for ever. Python goes on collecting by itself only within a large request."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(5000, 10, _SWEEPS_TO_A_FULL_ONE)


def sweep() -> None:
    """A tap frees as many objects as it makes, so left alone the young ones pile up into one long collection."""
    gc.collect(2 if gc.get_count()[2] >= _SWEEPS_TO_A_FULL_ONE else 1)
