"""Having a database to work with: the embedded one started or the outside one reached, and its tables up to date."""

import contextlib
import time
from collections.abc import Iterator

from django.conf import settings
from django.core.management.sql import emit_post_migrate_signal
from django.db import OperationalError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor

from eventsite.errors import Refusal
from eventsite.postgres import sharing

MIGRATION_LOCK = 0x65_76_65_6E_74_73  # Any number that nothing else locks.


@contextlib.contextmanager
def connected() -> Iterator[None]:
    cluster = settings.EMBEDDED_DATABASE
    with sharing.running(cluster) if cluster else contextlib.nullcontext():
        try:
            connection.ensure_connection()
        except OperationalError as error:
            raise Refusal(f"Cannot reach the database. Check DATABASE_URL.\n{error}") from error
        try:
            yield
        except OperationalError as error:
            raise Refusal(f"The database failed: {error}\n{cluster.last_words() if cluster else ''}".strip()) from error
        finally:
            connections.close_all()


def reconnect() -> None:
    """Wait for a database that has gone away."""
    deadline = time.monotonic() + sharing.SECONDS_TO_START
    while True:
        connection.close()
        time.sleep(0.2)
        try:
            return connection.ensure_connection()
        except OperationalError:
            if time.monotonic() > deadline:
                raise


def require_utf8() -> None:
    """In SQL_ASCII offsets and lengths count bytes, and any other encoding lacks most characters."""
    with connection.cursor() as cursor:
        cursor.execute("SHOW server_encoding")
        [encoding] = cursor.fetchone()
    if encoding != "UTF8":
        raise Refusal(
            f"The database's encoding is {encoding}, and Eventsite needs UTF8. Make one with `createdb --encoding UTF8 "
            "--locale C.UTF-8 --template template0 NAME`. If this one has data, move it with `eventsite backup FILE` "
            "and, with the new DATABASE_URL, `eventsite restore FILE`."
        )


def migrate_if_needed() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        # Several commands may start at once on a new database. The later ones wait, then find nothing to do.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            migrate_in_this_transaction()


def migrate_in_this_transaction() -> None:
    """All migrations take effect or none, so a failed upgrade leaves a database that the old version still opens."""

    def settle(action: str, *details: object) -> None:
        # PostgreSQL alters no table whose rows, changed by an earlier migration, still wait for their deferred checks.
        if action == "apply_success":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    executor.migrate(executor.loader.graph.leaf_nodes())
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)  # Adds content types and permissions.
