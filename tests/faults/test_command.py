"""`eventsite extract`, which works through its own jobs, on the embedded database."""

import json
import signal

import psycopg
import pytest

from eventsite.postgres.cluster import Cluster
from tests.faults.bench import TWEETS, Bench
from tests.processes import PATIENCE, is_alive, kill, start_eventsite, wait_for
from tests.site import Site


@pytest.fixture
def cluster(tmp_path):
    return Cluster(tmp_path / "home")


@pytest.fixture
def variables(tmp_path, cluster):
    return Bench(tmp_path, "").environment | {"EVENTSITE_HOME": cluster.home, "EVENTSITE_HEARTBEAT_TIMEOUT": 8}


@pytest.fixture
def extract(tmp_path, variables):
    """A command whose import, the first job of its database, is held."""
    (tmp_path / "posts.jsonl").write_text("\n".join(map(json.dumps, TWEETS)))
    (tmp_path / "1.order").write_text("hold")
    with start_eventsite("extract", "tweets", tmp_path / "posts.jsonl", **variables) as command:
        wait_for((tmp_path / "1-0.held").is_symlink, "the import")
        yield command


@pytest.mark.slow
def test_it_carries_on_after_postgresql_is_killed(extract, cluster, tmp_path):
    cluster.server().kill()
    (tmp_path / "1-0.open").touch()
    assert extract.process.wait(PATIENCE) == 0
    assert "Lindqvist" in extract.output
    assert "Traceback" not in extract.output


def test_ctrl_c_stops_it_and_its_database(extract, cluster):
    family = extract.descendants()
    assert extract.stop(signal.SIGINT) == 130
    assert cluster.server() is None
    wait_for(lambda: not any(map(is_alive, family)))


@pytest.mark.slow
def test_after_everything_is_killed_the_next_start_finishes_the_job(extract, cluster, variables):
    family = extract.descendants()
    extract.stop(signal.SIGKILL)
    kill(*family)
    with Site("--no-demo", **variables), psycopg.connect(cluster.url(), autocommit=True) as database:
        wait_for(lambda: database.execute("SELECT state FROM jobs_job").fetchall() == [("done",)])
        assert database.execute("SELECT count(*) FROM corpora_document").fetchone() == (len(TWEETS),)
