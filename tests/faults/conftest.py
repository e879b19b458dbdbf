import contextlib

import pytest

from tests.factories import make_corpus
from tests.faults.bench import Bench
from tests.processes import start_eventsite
from tests.site import Site


@pytest.fixture
def bench(tmp_path, database_url):
    return Bench(tmp_path, database_url)


@pytest.fixture
def corpus(transactional_db):
    return make_corpus()


@pytest.fixture
def site(bench):
    with Site("--no-demo", **bench.environment) as site:
        yield site


@pytest.fixture
def start_gated_worker(bench):
    with contextlib.ExitStack() as workers:
        yield lambda **variables: workers.enter_context(
            start_eventsite("worker", "--concurrency=1", **bench.environment | variables)
        )
