import errno
import socket
import time
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from eventsite.errors import Refusal
from eventsite.first_account import first_account, give_first_password
from eventsite.management.commands import worker
from eventsite.processes.supervisor import Child, supervise

EVERY_ADDRESS = ("0.0.0.0", "::")
SECONDS_TO_WAIT_FOR_PORT = 3  # The web server of an `up` that was just killed takes a moment to go.


class Command(worker.Command):
    help = "Run the whole site until Ctrl-C: database, migrations, worker and web server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s; 0 takes any free port")
        parser.add_argument("--no-demo", action="store_true", help="do not load the demo corpora")
        super().add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        host = options["host"]
        workers = self.workers(options["concurrency"])
        with _listen(host, options["port"]) as listener:
            descriptor = listener.fileno()
            web = Child("web server", "web", [str(descriptor), *_names_for(host)], pass_fds=[descriptor])
            demo = [] if options["no_demo"] else [Child("demo", "demo", once=True)]
            self.announce(_welcome(host, listener.getsockname()[1]))
            supervise([web, *workers, *demo])


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port < 2**16:
        raise Refusal("--port must be between 0 and 65535.")
    deadline = time.monotonic() + SECONDS_TO_WAIT_FOR_PORT
    while True:
        try:
            return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise Refusal(f"Cannot listen on {host}, port {port}: {error.strerror}") from error
            if time.monotonic() > deadline:
                raise Refusal(
                    f"Port {port} is in use. Stop what is using it, or choose another with --port."
                ) from error
        time.sleep(0.1)


def _names_for(host: str) -> list[str]:
    """The Host headers to accept besides those in the settings."""
    if host not in EVERY_ADDRESS:
        return [_in_url(host)]
    return [] if settings.PUBLIC_URL else ["*"]


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _welcome(host: str, port: int) -> str:
    address = f"http://{'localhost' if host in EVERY_ADDRESS else _in_url(host)}:{port}/"
    if settings.PUBLIC_URL:
        address = f"{settings.PUBLIC_URL}/ (through your proxy to {address})"
    user = first_account()
    if password := give_first_password(user):
        about_password = f"  Password: {password}\n\nThe password is shown only this once. "
    else:
        about_password = "\n"
    return (
        f"Eventsite is at {address}\n\n"
        f"  Username: {user.username}\n"
        f"{about_password}`eventsite changepassword {user.username}` sets a new password.\n"
        f"The data folder is {settings.DATA_FOLDER}. Ctrl-C stops everything."
    )
