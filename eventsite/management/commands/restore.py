from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from eventsite.backup.restoring import restore


class Command(BaseCommand):
    help = "Make the site what it was when `eventsite backup` wrote the file. All of it is restored, or none."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="delete the data that this site has now")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        restore(file, replace)
        self.stdout.write(f"Restored {file}. Passwords and tokens are those of the backup.")
