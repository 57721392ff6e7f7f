"""What is slow to make, and is needed by more than one process of a run of the tests."""

import fcntl
import os
import pickle
import tempfile
from pathlib import Path


def made_once(name, make):
    """The first process to ask makes it, and the others wait for it. Nothing carries over to another run."""
    if not (run := os.environ.get("PYTEST_XDIST_TESTRUNUID")):
        return make()
    with Path(tempfile.gettempdir(), f"companion-{name}-{run}").open("a+b") as shared:
        fcntl.flock(shared, fcntl.LOCK_EX)
        if not shared.seek(0, os.SEEK_END):
            shared.write(pickle.dumps(make()))
        shared.seek(0)
        return pickle.load(shared)
