import functools
import sys

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.clients import api_client, page_client
from tests.everywhere.table import TABLE
from tests.everywhere.world import World, undone

CACHED_FUNCTION = type(functools.cache(print))
# Where what was read from the database may be kept in memory. Models and word lists, which are slow to load, are not.
CACHING_MODULES = ("annotation.", "corpora.", *(f"extraction.{part}" for part in ("api", "exploring", "runs", "views")))


def empty_caches():
    """A query for each row would hide behind a cache that an earlier request has filled."""
    cache.clear()
    ContentType.objects.clear_cache()
    for name, module in list(sys.modules.items()):
        if name.startswith(CACHING_MODULES):
            for value in vars(module).values():
                if isinstance(value, CACHED_FUNCTION) and value.__module__ == name:
                    value.cache_clear()


def query_counts(kind, size):
    counts = {}
    with undone():
        world = World(kind, size)
        world.make_owner_an_administrator()
        pages, api = page_client(world.owner), api_client(world.owner)
        # Exports read in batches, by design.
        for name in (name for name in TABLE if "GET" in TABLE[name] and "export" not in name and name != "api:schema"):
            client, address = api if name.startswith("api:") else pages, world.address(name)
            empty_caches()
            with undone(), CaptureQueriesContext(connection) as queries:  # Nor is anything kept in the database.
                assert client.get(address).status_code < 400, name
            counts[name] = len(queries)
    return counts


@pytest.mark.parametrize("kind", ["tweets", "articles"])
def test_every_page_and_api_list_makes_the_same_number_of_queries_for_5_rows_and_500(db, kind):
    assert query_counts(kind, 500) == query_counts(kind, 5)
