from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.template.defaultfilters import filesizeformat

from eventsite.backup.writing import back_up


class Command(BaseCommand):
    help = "Write every corpus, run, verdict and account to one file. Safe while the site is in use."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="such as eventsite-backup.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Wrote {file} ({filesizeformat(file.stat().st_size)}).")
