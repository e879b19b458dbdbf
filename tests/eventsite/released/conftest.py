"""A site as a released version left it. `make.py` made each release's folder."""

import gzip
import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from django.contrib.contenttypes.models import ContentType
from rest_framework.test import APIClient

from eventsite.backup.restoring import restore
from tests.everywhere.world import undone
from tests.processes import environment, run_eventsite

# A data folder is too large to keep, and is tied to one PostgreSQL. This gives it the release's tables and rows.
FILL_DATA_FOLDER = """
import sys, zipfile, django, msgspec
django.setup()
from django.db import transaction
from eventsite import database
from eventsite.backup import manifest, restoring
with database.connected(), transaction.atomic(), zipfile.ZipFile(sys.argv[1]) as archive:
    restoring.load(archive, msgspec.json.decode(archive.read(manifest.MANIFEST), type=manifest.Manifest))
"""


@dataclass
class Release:
    backup: Path
    answers: dict
    token: str
    passwords: dict
    migrations: dict

    def get(self, address):
        return APIClient(headers={"Authorization": f"Bearer {self.token}"}).get(f"/api/v1/{address}")


@pytest.fixture(scope="module", params=sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda folder: folder.name)
def release(request):
    folder = request.param
    answers = json.loads(gzip.decompress((folder / "answers.json.gz").read_bytes()))
    return Release(folder / "backup.zip", answers, **json.loads((folder / "facts.json").read_text()))


def through_a_data_folder(backup, folder):
    """What this version finds in the release's data folder, as a backup of its own."""
    home = {"EVENTSITE_HOME": folder / "home"}
    subprocess.run([sys.executable, "-c", FILL_DATA_FOLDER, backup], env=environment(**home), check=True)
    opened = run_eventsite("backup", folder / "upgraded.zip", **home)
    assert (opened.returncode, opened.stderr) == (0, "")
    return folder / "upgraded.zip"


@pytest.fixture(scope="module", params=["backup", pytest.param("data folder", marks=pytest.mark.slow)])
def restored(request, release, tmp_path_factory, django_db_setup, django_db_blocker):
    backup = release.backup
    if request.param == "data folder":
        backup = through_a_data_folder(backup, tmp_path_factory.mktemp("released"))
    with django_db_blocker.unblock(), undone():
        restore(backup, replace=True)
        yield release
    ContentType.objects.clear_cache()


@pytest.fixture
def upgraded(restored, db):
    """Restored once for a module. What a test changes is rolled back."""
    return restored
