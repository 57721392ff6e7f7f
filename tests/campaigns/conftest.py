import pytest

from tests.campaigns.playing import end, garden, storm
from tests.shelf.groups import Group, other_client

__all__ = ["other_client"]


@pytest.fixture
def group(client):
    return Group(client)


@pytest.fixture
def spring(group):
    """A first game that was won, with one Hail added to the bag of five."""
    return end(storm(group.table(garden(group), players=["Ana", "Ben"])))
