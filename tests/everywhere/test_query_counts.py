import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.clients import api_client, page_client
from tests.everywhere.table import TABLE
from tests.everywhere.world import World, undone


def query_counts(kind, size):
    counts = {}
    with undone():
        world = World(kind, size)
        pages, api = page_client(world.owner), api_client(world.owner)
        # Exports read in batches, by design.
        for name in (name for name in TABLE if "GET" in TABLE[name] and "export" not in name and name != "api:schema"):
            client, address = api if name.startswith("api:") else pages, world.address(name)
            client.get(address).getvalue()  # What is worked out once and kept does not count.
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code < 400, name
            counts[name] = len(queries)
    return counts


@pytest.mark.parametrize("kind", ["tweets", "articles"])
def test_every_page_and_api_list_makes_the_same_number_of_queries_for_5_rows_and_500(db, kind):
    assert query_counts(kind, 500) == query_counts(kind, 5)
