import stat

import pytest

from eventsite import home
from eventsite.errors import Refusal
from eventsite.postgres.url import database_settings
from tests.processes import run_eventsite


def test_each_data_folder_keeps_a_private_secret_key_of_its_own(tmp_path, monkeypatch):
    other = home.secret_key()
    monkeypatch.setenv("EVENTSITE_HOME", str(tmp_path / "new" / "home"))
    assert home.secret_key() == home.secret_key() != other
    assert stat.S_IMODE((home.data_folder() / "secret-key").stat().st_mode) == 0o600


def test_a_data_folder_that_cannot_be_made_is_reported_in_one_line(tmp_path):
    (tmp_path / "file").touch()
    result = run_eventsite("up", EVENTSITE_HOME=tmp_path / "file")
    assert result.returncode == 1
    assert result.stderr.startswith("eventsite: Cannot make the data folder")


def test_an_outside_database_that_is_down_is_reported_without_its_password(tmp_path):
    result = run_eventsite("worker", DATABASE_URL=f"postgresql://ann:hunter2@/events?host={tmp_path}")
    assert result.stderr.startswith("eventsite: Cannot reach the database")
    assert "hunter2" not in result.stderr


def test_a_database_url_is_read_as_postgresql_reads_it():
    found = database_settings("postgres://ann:p%40ss@db.example:6000/events?sslmode=require")
    assert [found[key] for key in ("USER", "PASSWORD", "HOST", "NAME")] == ["ann", "p@ss", "db.example", "events"]
    assert found["OPTIONS"]["sslmode"] == "require"


@pytest.mark.parametrize("url", ["sqlite:///events.db", "postgresql://db.example"])
def test_any_other_database_url_is_refused(url):
    with pytest.raises(Refusal, match="must look like"):
        database_settings(url)


def test_the_deployment_checks_pass_behind_an_https_proxy():
    result = run_eventsite("check", "--deploy", "--fail-level=WARNING", EVENTSITE_URL="https://events.example.org")
    assert result.returncode == 0, result.stderr


def test_a_public_address_without_a_scheme_is_refused():
    assert "EVENTSITE_URL must look like" in run_eventsite("check", EVENTSITE_URL="events.example.org").stderr


def test_help_starts_no_database(tmp_path):
    assert "--no-demo" in run_eventsite("up", "--help", EVENTSITE_HOME=tmp_path).stdout
    assert not (tmp_path / "postgres").exists()
