import contextlib
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec
from django.apps import apps
from django.contrib.auth.models import User
from django.db import IntegrityError, OperationalError, connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from psycopg import errors

from eventsite.backup.manifest import MANIFEST, Manifest, Table, site_tables
from eventsite.database import migrate_in_this_transaction
from eventsite.errors import Refusal
from eventsite.jobs.upgrading import restart_outdated_jobs


def restore(path: Path, replace: bool = False) -> None:
    """Make the site what it was at the backup, in one transaction: a failure leaves it as it is."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = msgspec.json.decode(archive.read(MANIFEST), type=Manifest)
            if not set(manifest.migrations) <= set(MigrationLoader(None).graph.nodes):
                raise Refusal(f"{path} was made by a later version of Eventsite. Upgrade this one first.")
            _restore(archive, manifest, replace)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from error
    except (zipfile.BadZipFile, zlib.error, KeyError, msgspec.DecodeError, errors.DataError, IntegrityError) as error:
        raise Refusal(f"{path} is damaged, or is not from `eventsite backup`. Nothing was changed.") from error


def _restore(archive: zipfile.ZipFile, manifest: Manifest, replace: bool) -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        _lock(cursor, site_tables())
        if not replace and (apps.get_model("corpora.Corpus").objects.exists() or User.objects.count() > 1):
            raise Refusal("This site has data, which a restore would delete. Back it up, then add --replace.")
        cursor.execute(f"DROP TABLE django_migrations, {_names(site_tables())} CASCADE")
        load(archive, manifest)
        migrate_in_this_transaction()
        restart_outdated_jobs()
        cursor.execute(f"ANALYZE {_names(site_tables())}")


def load(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    """Fill an empty database with the tables and rows of the version that made the backup."""
    MigrationExecutor(connection).migrate(manifest.migrations)
    with connection.cursor() as cursor:
        with _foreign_keys_checked_afterwards(cursor, manifest.tables):
            for table in manifest.tables:
                with archive.open(table.name) as member, cursor.copy(table.copy("FROM STDIN")) as rows:
                    shutil.copyfileobj(member, rows)
        for name, value in manifest.sequences.items():
            cursor.execute("SELECT setval(to_regclass(quote_ident(%s)), %s)", [name, value])


def _names(tables: list[Table]) -> str:
    return ", ".join(connection.ops.quote_name(table.name) for table in tables)


def _lock(cursor: CursorWrapper, tables: list[Table]) -> None:
    """Wait for a moment when nobody is in the middle of anything, giving way rather than causing a deadlock."""
    while True:
        try:
            with transaction.atomic():
                cursor.execute("SET LOCAL statement_timeout = '700ms'")
                cursor.execute(f"LOCK TABLE {_names(tables)}")
            break
        except OperationalError as error:
            if not isinstance(error.__cause__, errors.QueryCanceled | errors.DeadlockDetected):
                raise
            time.sleep(0.3)
    cursor.execute("SET LOCAL statement_timeout = 0")


@contextlib.contextmanager
def _foreign_keys_checked_afterwards(cursor: CursorWrapper, tables: list[Table]) -> Iterator[None]:
    """One join for each key is many times faster than one look-up for each row."""
    cursor.execute(
        "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint "
        "WHERE contype = 'f' AND conrelid::regclass::text = ANY(%s)",
        [[table.name for table in tables]],
    )
    keys = cursor.fetchall()
    for table, name, _ in keys:
        cursor.execute(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    yield
    for table, name, rule in keys:
        cursor.execute(f"ALTER TABLE {table} ADD CONSTRAINT {name} {rule}")
