from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from eventsite.accounts.services import create_token, find_user
from eventsite.errors import Refusal


class Command(BaseCommand):
    help = "Print a new API token for a user."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        parser.add_argument("--read-only", action="store_true", help="let the token read but change nothing")

    def handle(self, *args: Any, username: str, read_only: bool, **options: Any) -> None:
        user = find_user(username)
        if user is None:
            raise CommandError(f"There is no account called “{username}”. The first account is “admin”.")
        try:
            self.stdout.write(create_token(user, "Command line", read_only)[1])
        except Refusal as refusal:
            raise CommandError(refusal) from None
