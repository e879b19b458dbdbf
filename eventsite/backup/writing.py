import io
import os
import tempfile
import zipfile
from pathlib import Path
from typing import IO

import msgspec
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader

from eventsite.backup.manifest import MANIFEST, Manifest, site_tables
from eventsite.errors import Refusal


def back_up(path: Path) -> None:
    """Write everything as it stood at one instant. An earlier file of that name stays until the new one is whole."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
            draft = Path(scratch) / "draft"
            draft.touch(mode=0o600)  # It holds every corpus and the hashes of passwords.
            with draft.open("wb") as file:
                _write(file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from error


def _write(file: IO[bytes]) -> None:
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        transaction.atomic(),
        connection.cursor() as cursor,
    ):
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        cursor.execute(
            "SELECT sequencename, last_value FROM pg_sequences "
            "WHERE schemaname = current_schema() AND last_value IS NOT NULL"
        )
        manifest = Manifest(MigrationLoader(None).graph.leaf_nodes(), site_tables(), dict(cursor.fetchall()))
        archive.writestr(MANIFEST, msgspec.json.encode(manifest))
        for table in manifest.tables:
            member = archive.open(table.name, "w", force_zip64=True)
            # Rows come one by one, and compressing each alone would be slow.
            with io.BufferedWriter(member, 1 << 20) as buffer, cursor.copy(table.copy("TO STDOUT")) as rows:
                for row in rows:
                    buffer.write(row)
