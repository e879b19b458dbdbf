import fcntl
import os
import signal
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import psycopg
import pytest

from eventsite.errors import Refusal
from eventsite.postgres import binaries, locks, sharing
from eventsite.postgres.cluster import Cluster
from tests.processes import Background, wait_for

STAY = """
import sys, time, pathlib
from eventsite.postgres import cluster, sharing
with sharing.running(cluster.Cluster(pathlib.Path(sys.argv[1]))):
    print("joined", flush=True)
    time.sleep(600)
"""


def ask(cluster, query):
    with psycopg.connect(cluster.url(), autocommit=True) as connection:
        result = connection.execute(query)
        return result.fetchone()[0] if result.description else None


def answers(cluster):
    return psycopg.pq.PGconn.ping(cluster.url().encode()) == psycopg.pq.Ping.OK


def cluster_in(folder):
    folder.mkdir(mode=0o700)
    return Cluster(folder)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    return cluster_in(tmp_path_factory.mktemp("home") / "my data")


@pytest.fixture
def other_user(cluster):
    with Background([sys.executable, "-c", STAY, cluster.home]) as process:
        wait_for(lambda: "joined" in process.output)
        yield process
    wait_for(lambda: locks.is_free(cluster.home / locks.SUPERVISOR, fcntl.LOCK_SH))


def test_data_outlives_the_server_which_stops_before_its_only_user_goes_on(cluster):
    with sharing.running(cluster):
        ask(cluster, "CREATE TABLE kept AS SELECT '事件' AS word")
    assert cluster.server() is None
    with sharing.running(cluster):
        assert ask(cluster, "SELECT word FROM kept") == "事件"


def test_it_is_private_durable_and_knows_the_case_of_every_letter(cluster):
    with sharing.running(cluster):
        assert stat.S_IMODE(cluster.sockets.stat().st_mode) == stat.S_IMODE(cluster.home.stat().st_mode) == 0o700
        assert cluster.server().uids().real != 0
        assert ask(cluster, "SHOW listen_addresses") == ""
        assert {ask(cluster, f"SHOW {name}") for name in ("fsync", "synchronous_commit", "full_page_writes")} == {"on"}
        assert ask(cluster, "SELECT 'ÉCOLE' ILIKE 'école'")


def test_it_stays_for_another_user_and_stops_when_that_one_is_killed(cluster, other_user):
    with sharing.running(cluster):
        server = cluster.server()
    assert cluster.server() == server
    other_user.stop(signal.SIGKILL)
    wait_for(lambda: cluster.server() is None)


def test_a_killed_server_comes_back_with_what_it_acknowledged(cluster):
    with sharing.running(cluster):
        ask(cluster, "CREATE TABLE acknowledged AS SELECT 7 AS number")
        killed = cluster.server()
        killed.kill()
        wait_for(lambda: cluster.server() not in (None, killed) and answers(cluster))
        assert ask(cluster, "SELECT number FROM acknowledged") == 7


def test_a_server_whose_supervisor_was_killed_is_adopted_and_stopped(cluster):
    with sharing.running(cluster):
        supervisor = cluster.server().parent()
        supervisor.kill()
        wait_for(lambda: not supervisor.is_running())
    assert cluster.server() is None


def test_a_process_id_left_by_a_crash_is_not_taken_for_the_server(cluster):
    with sharing.running(cluster):
        left_over = (cluster.data / "postmaster.pid").read_text().partition("\n")[2]
    (cluster.data / "postmaster.pid").write_text(f"{os.getpid()}\n{left_over}")
    with sharing.running(cluster):
        assert cluster.server() != psutil.Process()


def test_users_who_come_and_go_at_once_from_the_very_first_start_all_get_an_answer(tmp_path):
    cluster = cluster_in(tmp_path / ("a name, too long for a socket " * 4))

    def visit(_):
        with sharing.running(cluster):
            return ask(cluster, "SELECT 1")

    with ThreadPoolExecutor(3) as pool:
        assert sum(pool.map(visit, range(12))) == 12
    wait_for(lambda: not cluster.sockets.exists())


def test_data_of_another_major_version_is_left_untouched(tmp_path):
    cluster = Cluster(tmp_path)
    cluster.data.mkdir(parents=True)
    (cluster.data / "PG_VERSION").write_text("99\n")
    with pytest.raises(Refusal, match=r"made by PostgreSQL 99.*eventsite backup"), sharing.running(cluster):
        pass
    assert list(cluster.folder.rglob("*")) == [cluster.data, cluster.data / "PG_VERSION"]


def test_the_packaged_programs_serve_and_are_found_again_for_their_data(tmp_path, monkeypatch):
    cluster = cluster_in(tmp_path / "home")
    monkeypatch.setenv(binaries.SETTING, str(binaries.packaged()[0]))
    with sharing.running(cluster):
        assert ask(cluster, "SHOW server_version").startswith("18")
    monkeypatch.delenv(binaries.SETTING)
    with sharing.running(cluster):
        assert ask(cluster, "SHOW server_version").startswith("18")


@pytest.mark.parametrize(("version", "is_chosen"), [("15.2", True), ("14.9", False)])
def test_an_installed_build_is_preferred_unless_it_is_too_old(tmp_path, monkeypatch, version, is_chosen):
    (tmp_path / "postgres").write_text(f"#!/bin/sh\necho 'postgres (PostgreSQL) {version}'\n")
    (tmp_path / "postgres").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(binaries.SETTING, raising=False)
    assert (binaries.for_new_data() == tmp_path) == is_chosen


def test_a_setting_that_names_no_programs_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv(binaries.SETTING, str(tmp_path))
    with pytest.raises(Refusal, match="Found no PostgreSQL"):
        binaries.for_new_data()
