"""The `eventsite` command: any Django management command, with the database ready for it."""

import atexit
import gc
import os
import signal
import sys

import django
from django.core.management import execute_from_command_line, get_commands

from eventsite.errors import Refusal

NEED_NO_DATABASE = {"check", "collectstatic", "diffsettings", "findstatic", "spectacular"}
# These must see the database as it is.
MUST_NOT_MIGRATE = {"dbshell", "makemigrations", "migrate", "showmigrations", "sqlmigrate"}
# The way out of a database that is refused.
WORK_IN_ANY_ENCODING = {"backup", "dbshell"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "eventsite.settings")
    # A command tidies up after either, also when a shell has started it in the background with Ctrl-C ignored.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    atexit.register(gc.freeze)  # Or Python would search every loaded library for garbage on its way out.
    try:
        django.setup()
        _run(["eventsite", *sys.argv[1:]])
    except Refusal as refusal:
        sys.exit(f"eventsite: {refusal}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _run(arguments: list[str]) -> None:
    # Models can be imported only once Django is set up.
    from eventsite import database
    from eventsite.first_account import first_account
    from eventsite.jobs.upgrading import restart_outdated_jobs

    command = arguments[1] if len(arguments) > 1 else "help"
    if command not in get_commands() or command in NEED_NO_DATABASE or {"-h", "--help"} & set(arguments):
        execute_from_command_line(arguments)
        return
    with database.connected():
        if command not in WORK_IN_ANY_ENCODING:
            database.require_utf8()
        if command not in MUST_NOT_MIGRATE:
            database.migrate_if_needed()
            first_account()
            restart_outdated_jobs()
        execute_from_command_line(arguments)
