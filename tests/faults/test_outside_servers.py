"""The site on a real Redis and on a PostgreSQL that it did not start, used through the API alone."""

import json
import secrets
import shutil
import signal

import psycopg
import pytest

from eventsite.postgres import cluster
from tests.faults.bench import TWEETS
from tests.processes import Background, free_port, run_eventsite, wait_for
from tests.site import Site


@pytest.fixture
def outside_database(tmp_path, monkeypatch):
    """Over TCP, with a password, as a user who only owns one database."""
    server, port, password = cluster.Cluster(tmp_path), free_port(), secrets.token_hex()
    programs = server.prepare()
    (server.data / "pg_hba.conf").write_text("local all all trust\nhost all all 127.0.0.1/32 scram-sha-256\n")
    monkeypatch.setattr(cluster, "TUNING", {"listen_addresses": "127.0.0.1", "port": port})
    process = server.start(programs)
    as_administrator = server.url().replace(":5432/", f":{port}/")
    try:
        wait_for(lambda: psycopg.pq.PGconn.ping(as_administrator.encode()) == psycopg.pq.Ping.OK)
        with psycopg.connect(as_administrator, autocommit=True) as connection:
            connection.execute(f"CREATE USER ann PASSWORD '{password}'")
            connection.execute("CREATE DATABASE events OWNER ann")
        yield f"postgresql://ann:{password}@127.0.0.1:{port}/events"
    finally:
        server.stop()
        process.wait()


def start_redis(port, folder):
    if not shutil.which("redis-server"):
        pytest.skip("This test needs redis-server on PATH.")
    redis = Background(["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", "", "--dir", folder])
    wait_for(lambda: "Ready to accept connections" in redis.output, "Redis")
    return redis


def test_jobs_flow_through_redis_wait_while_it_is_down_and_go_on_when_it_is_back(outside_database, tmp_path):
    port, home = free_port(), tmp_path / "home"
    outside = {"DATABASE_URL": outside_database, "CELERY_BROKER_URL": f"redis://127.0.0.1:{port}/0"}
    with start_redis(port, tmp_path) as redis, Site("--no-demo", EVENTSITE_HOME=home, **outside) as site:
        site.token = run_eventsite("token", "admin", EVENTSITE_HOME=home, **outside).stdout.strip()
        corpus = site.api("POST", "corpora/", json={"name": "Posts", "kind": "tweets"})["id"]
        file = ("posts.jsonl", "\n".join(map(json.dumps, TWEETS)))
        upload = site.api("POST", f"corpora/{corpus}/imports/", files={"file": file})["id"]
        site.until_done(f"imports/{upload}/")

        redis.stop(signal.SIGKILL)
        run = "runs/{id}/".format(**site.api("POST", f"corpora/{corpus}/runs/", json={}))
        assert site.api("GET", run)["state"] == "queued"

        with start_redis(port, tmp_path):
            site.until_done(run)
        assert site.api("GET", run + "events/")["results"]

        assert run_eventsite("backup", tmp_path / "events.zip", **outside).returncode == 0
        site.api("DELETE", run)
        assert run_eventsite("restore", tmp_path / "events.zip", "--replace", **outside).returncode == 0
        assert site.api("GET", run + "events/")["results"]
    assert not (home / "postgres").exists()
