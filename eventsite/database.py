"""Having a database to work with: the embedded one started or the outside one reached, and its tables up to date."""

import contextlib
import time
from collections.abc import Iterator

from django.conf import settings
from django.core.management import call_command
from django.db import OperationalError, connection, connections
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


def migrate_if_needed() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    with connection.cursor() as cursor:
        # Several commands may start at once on a new database. The later ones wait, then find nothing to do.
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
    finally:
        connection.close()  # Releases the lock.
