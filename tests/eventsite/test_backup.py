import json
import stat
import threading
import zipfile
from pathlib import Path

import pytest
from django import db
from django.apps import apps

from corpora.models import Corpus
from eventsite.backup import writing
from eventsite.backup.manifest import MANIFEST, Table
from eventsite.backup.restoring import restore
from eventsite.backup.writing import back_up
from eventsite.errors import Refusal
from eventsite.postgres import binaries
from tests.factories import make_corpus, make_documents, make_run
from tests.processes import run_eventsite


def everything():
    return {model: sorted(map(repr, model._base_manager.values())) for model in apps.get_models()}


def schema():
    with db.connection.cursor() as cursor:
        cursor.execute(
            "SELECT conname::text FROM pg_constraint WHERE connamespace = 'public'::regnamespace "
            "UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1"
        )
        return cursor.fetchall()


@pytest.fixture
def corpus(transactional_db):
    corpus = make_corpus(name="新闻")
    documents = make_documents(corpus, ["tab\t, backslash \\. and 😀", "two\nlines"])
    make_run(corpus, [{"entity": "Ann", "keywords": ["wins"], "score": 0.1 + 0.2, "mentions": documents}])
    return corpus


@pytest.fixture
def backup(corpus, tmp_path):
    back_up(tmp_path / "events.zip")
    return tmp_path / "events.zip"


def rewrite(path, name, change):
    with zipfile.ZipFile(path) as archive:
        members = {member: archive.read(member) for member in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for member, data in members.items():
            archive.writestr(member, change(data) if member == name else data)


def test_a_restore_brings_back_every_row_and_constraint(corpus, backup):
    before = everything(), schema()
    newest = corpus.pk
    corpus.runs.all().delete()
    make_corpus()
    restore(backup, replace=True)
    assert (everything(), schema()) == before
    assert make_corpus().pk > newest
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600


def test_a_backup_holds_one_instant_while_others_write(corpus, tmp_path, monkeypatch):
    before, real_copy = everything(), Table.copy

    def write():
        make_documents(make_corpus(), ["written meanwhile"])
        db.connection.close()

    def copy_after_a_write(table, direction):
        writer = threading.Thread(target=write)
        writer.start()
        writer.join()
        return real_copy(table, direction)

    with monkeypatch.context() as patch:
        patch.setattr(Table, "copy", copy_after_a_write)
        back_up(tmp_path / "events.zip")
    restore(tmp_path / "events.zip", replace=True)
    assert everything() == before


def test_a_site_with_data_is_replaced_only_when_asked(backup):
    make_corpus()
    with pytest.raises(Refusal, match="--replace"):
        restore(backup)
    assert Corpus.objects.count() == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(path.read_bytes()[:-200]),
        lambda path: path.write_text("id,text\n"),
        lambda path: rewrite(path, MANIFEST, lambda data: b"[]"),
        lambda path: rewrite(path, "extraction_event", lambda data: data[:40]),
        lambda path: rewrite(path, "corpora_corpus", lambda data: data[:19]),
    ],
)
def test_a_damaged_backup_changes_nothing(backup, damage):
    damage(backup)
    before = everything()
    with pytest.raises(Refusal, match="damaged"):
        restore(backup, replace=True)
    assert everything() == before


def test_a_backup_from_a_later_version_is_refused(backup):
    rewrite(backup, MANIFEST, lambda data: json.dumps(json.loads(data) | {"migrations": [["corpora", "9999_later"]]}))
    with pytest.raises(Refusal, match="later version"):
        restore(backup, replace=True)


def test_a_backup_that_fails_leaves_the_earlier_one(backup, monkeypatch):
    earlier = backup.read_bytes()
    monkeypatch.setattr(writing, "_write", lambda file: Path("/dev/full").write_text("more"))
    with pytest.raises(Refusal, match="No space left"):
        back_up(backup)
    assert [path.read_bytes() for path in backup.parent.iterdir()] == [earlier]


@pytest.mark.slow
def test_the_commands_move_a_site_to_another_postgresql_and_back(corpus, backup, tmp_path):
    elsewhere = {"EVENTSITE_HOME": tmp_path / "elsewhere", binaries.SETTING: binaries.packaged()[0]}
    assert run_eventsite("restore", backup, **elsewhere).stdout.startswith("Restored")
    assert run_eventsite("backup", tmp_path / "back.zip", **elsewhere).stdout.startswith("Wrote")
    events = list(corpus.runs.get().events.values())
    corpus.runs.all().delete()
    restore(tmp_path / "back.zip", replace=True)
    assert list(corpus.runs.get().events.values()) == events
