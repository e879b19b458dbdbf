import pytest

from tests.everywhere.world import World, undone


@pytest.fixture(scope="module")
def shared_world(request, django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), undone():
        yield World(getattr(request, "param", "tweets"))


@pytest.fixture
def world(shared_world, db):
    """Built once for a module. What a test changes is rolled back."""
    return shared_world
