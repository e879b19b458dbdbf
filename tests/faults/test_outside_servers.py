"""The site on a real Redis, PgBouncer and PostgreSQL that it did not start, used through the API alone."""

import json
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from eventsite.broker import sending
from tests.clients import api_client
from tests.factories import make_documents, make_member
from tests.faults.bench import TWEETS
from tests.faults.outside import start_pgbouncer, start_postgres, start_redis
from tests.processes import PATIENCE, environment, free_port, run_eventsite
from tests.site import Site


@pytest.fixture(scope="module")
def postgres(tmp_path_factory):
    with start_postgres(tmp_path_factory.mktemp("outside")) as server:
        yield server


def import_posts(site, posts):
    corpus = "corpora/{id}/".format(**site.api("POST", "corpora/", json={"name": "Posts", "kind": "tweets"}))
    upload = site.api("POST", corpus + "imports/", files={"file": ("posts.jsonl", "\n".join(map(json.dumps, posts)))})
    site.until_done(f"imports/{upload['id']}/")
    return corpus


def launch(site, corpus):
    return "runs/{id}/".format(**site.api("POST", corpus + "runs/", json={}))


def assert_a_backup_brings_back(site, run, file, variables):
    assert run_eventsite("backup", file, **variables).returncode == 0
    site.api("DELETE", run)
    assert run_eventsite("restore", file, "--replace", **variables).returncode == 0
    assert site.api("GET", run + "events/")["results"]


@pytest.mark.slow
def test_jobs_flow_through_redis_wait_while_it_is_silent_or_down_and_go_on_when_it_is_back(postgres, tmp_path):
    port, home = free_port(), tmp_path / "home"
    outside = {
        "EVENTSITE_HOME": home,
        "DATABASE_URL": postgres.new_database("with_redis"),
        "CELERY_BROKER_URL": f"redis://127.0.0.1:{port}/0",
    }
    with start_redis(port, tmp_path) as redis, Site("--no-demo", **outside) as site:
        site.token = run_eventsite("token", "admin", **outside).stdout.strip()
        corpus = import_posts(site, TWEETS)

        redis.process.send_signal(signal.SIGSTOP)  # The system still accepts connections for it.
        try:
            runs = [launch(site, corpus)]
        finally:
            redis.stop(signal.SIGKILL)
        runs.append(launch(site, corpus))
        assert [site.api("GET", run)["state"] for run in runs] == ["queued", "queued"]

        with start_redis(port, tmp_path):
            assert all(site.until_done(run)["event_count"] for run in runs)
        assert_a_backup_brings_back(site, runs[0], tmp_path / "events.zip", outside)
    assert not (home / "postgres").exists()


def test_a_launch_does_not_wait_for_an_outside_broker(corpus, settings, monkeypatch):
    answering, sent = threading.Event(), threading.Event()

    def send_to_silent_broker(queue_name, count):
        answering.wait(PATIENCE)
        sent.set()

    settings.BROKER_URL = "memory://"
    monkeypatch.setattr(sending, "_send", send_to_silent_broker)
    make_documents(corpus, ["Somebody wins"])
    launched = api_client(make_member(corpus, "owner")).post(f"/api/v1/corpora/{corpus.pk}/runs/", {})
    assert (launched.status_code, sent.is_set()) == (202, False)
    answering.set()
    assert sent.wait(PATIENCE)


@pytest.mark.slow
def test_everything_works_behind_pgbouncer_in_transaction_mode(postgres, tmp_path):
    postgres.new_database("pooled")
    filler = [{"id": f"filler {n}", "text": f"Nothing {n}"} for n in range(2500)]  # An export fetches them in parts.
    with start_pgbouncer(postgres, "pooled", tmp_path) as url:
        outside = {"EVENTSITE_HOME": tmp_path / "home", "DATABASE_URL": url}
        with ThreadPoolExecutor() as together:
            first_commands = list(together.map(lambda _: run_eventsite("token", "admin", **outside), range(3)))
        assert [command.stderr for command in first_commands] == ["", "", ""]

        with Site("--no-demo", **outside) as site:
            site.token = first_commands[0].stdout.strip()
            address = f"/api/v1/{import_posts(site, filler)}documents/export.jsonl"
            export = site.get(address, headers={"Authorization": f"Bearer {site.token}"})
            assert len(export.text.splitlines()) == len(filler)
            run = launch(site, import_posts(site, TWEETS))
            assert site.until_done(run)["event_count"]
            assert_a_backup_brings_back(site, run, tmp_path / "events.zip", outside)
            assert "Traceback" not in site.output


@pytest.mark.parametrize("encoding", ["SQL_ASCII", pytest.param("LATIN1", marks=pytest.mark.slow)])
def test_a_database_in_another_encoding_is_refused_at_the_start(postgres, encoding):
    refused = run_eventsite("up", "--port=0", DATABASE_URL=postgres.new_database(encoding.lower(), encoding))
    assert refused.returncode == 1
    assert refused.stderr.startswith(f"eventsite: The database's encoding is {encoding}, and Eventsite needs UTF8.")


@pytest.mark.slow
def test_data_in_sql_ascii_can_be_moved_by_a_backup(postgres, tmp_path):
    old, new = postgres.new_database("old", "SQL_ASCII"), postgres.new_database("new")
    fill = """
import django
django.setup()
from django.contrib.auth.models import User
from eventsite import database
database.migrate_if_needed()
User.objects.create_user("李明")
"""
    subprocess.run([sys.executable, "-c", fill], env=environment(DATABASE_URL=old), check=True)
    assert run_eventsite("backup", tmp_path / "events.zip", DATABASE_URL=old).returncode == 0
    assert run_eventsite("restore", tmp_path / "events.zip", DATABASE_URL=new).returncode == 0
    assert run_eventsite("token", "李明", DATABASE_URL=new).stdout.startswith("es_")
