from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from eventsite.cores import usable_cores
from eventsite.errors import Refusal
from eventsite.processes import supervisor


class Command(BaseCommand):
    help = "Work on imports and runs until Ctrl-C. Any number of workers can share one database and broker."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--concurrency",
            type=int,
            default=usable_cores(),
            metavar="N",
            help="steps of runs to do at once (default: one for each core)",
        )

    def handle(self, *args: Any, concurrency: int, **options: Any) -> None:
        workers = self.workers(concurrency)
        self.announce(f"Working on imports, and on runs in {concurrency} process(es). Ctrl-C stops.")
        supervisor.supervise(workers)

    def workers(self, concurrency: int) -> list[supervisor.Child]:
        """Imports have a process of their own, so that they never wait behind runs."""
        if concurrency < 0:
            raise Refusal("--concurrency cannot be negative.")
        queues = ["imports", *["runs"] * concurrency]
        return [supervisor.Child(f"worker for {queue}", "consumer", [queue]) for queue in queues]

    def announce(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
