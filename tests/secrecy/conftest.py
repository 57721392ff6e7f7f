import pytest

from tests.secrecy.twin_play import load_dice
from tests.secrecy.witness import Witness


@pytest.fixture
def witness(monkeypatch):
    load_dice(monkeypatch)
    return Witness(monkeypatch)
