"""One PostgreSQL cluster in the data folder: where its parts are, and how it is made, started and stopped."""

import contextlib
import hashlib
import os
import pwd
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psutil

from eventsite.errors import Refusal
from eventsite.postgres import binaries

USER = "eventsite"
SOCKET = ".s.PGSQL.5432"
LONGEST_SOCKET_PATH = 100  # The system's limit is 104 bytes on macOS and 108 on Linux.

# Sized for bulk COPY on a laptop. fsync, synchronous_commit and full_page_writes stay on, so no commit is lost.
TUNING = {
    "listen_addresses": "",
    "port": "5432",
    "max_connections": "200",
    "shared_buffers": "256MB",
    "work_mem": "32MB",
    "maintenance_work_mem": "256MB",
    "wal_level": "minimal",
    "max_wal_senders": "0",
    "wal_buffers": "16MB",
    "max_wal_size": "1GB",
    "checkpoint_timeout": "15min",
    "random_page_cost": "1.1",
    "jit": "off",  # Compiling a query takes longer than any page may.
    "timezone": "UTC",
    "log_checkpoints": "off",
    "log_min_error_statement": "panic",  # Statements hold users' text.
}


class Cluster:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.folder = home / "postgres"
        self.data = self.folder / "data"
        self.log = home / "postgres.log"
        self.sockets = self._socket_folder()

    def _socket_folder(self) -> Path:
        """In the data folder if its path is short and has nothing that would split a list of hosts."""
        inside = self.folder / "socket"
        if len(os.fsencode(inside / SOCKET)) <= LONGEST_SOCKET_PATH and not set(',"%:') & set(str(inside)):
            return inside
        return Path("/tmp") / f"eventsite-{hashlib.sha256(os.fsencode(self.home)).hexdigest()[:16]}"

    def url(self, database: str = "postgres") -> str:
        return f"postgresql://{USER}@{quote(str(self.sockets), safe='')}:5432/{database}"

    def prepare(self) -> Path:
        """Make whatever is missing, and return the folder of the programs that run this cluster."""
        exists = (self.data / "PG_VERSION").exists()
        programs = binaries.for_existing_data(self.data) if exists else binaries.for_new_data()
        if os.geteuid() == 0:
            programs = binaries.readable_by_all(programs)
        self._make_private(self.folder)
        self._make_private(self.sockets)
        if not exists:
            self._create(programs)
        return programs

    def _account(self) -> tuple[int, int]:
        """The user and group that the server runs as. It refuses to be root."""
        if os.geteuid() != 0:
            return os.geteuid(), os.getegid()
        if self.data.exists() and (owner := self.data.stat()).st_uid != 0:
            return owner.st_uid, owner.st_gid
        try:
            account = pwd.getpwnam("postgres")
        except KeyError:
            account = pwd.getpwnam("nobody")
        return account.pw_uid, account.pw_gid

    def _make_private(self, folder: Path) -> None:
        """The server asks for no password, so this folder's permissions are what keeps other users out."""
        user, group = self._account()
        folder.mkdir(mode=0o700, exist_ok=True)
        if folder.is_symlink() or folder.stat().st_uid not in (user, os.geteuid()):
            raise Refusal(f"{folder} is a link or belongs to another user, so the database cannot use it.")
        folder.chmod(0o700)
        if os.geteuid() == 0:
            os.chown(folder, user, group)

    def _create(self, programs: Path) -> None:
        """Made under another name first, so that an interrupted start leaves no half of a cluster."""
        draft = self.folder / "unfinished"
        shutil.rmtree(draft, ignore_errors=True)
        letters = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        options = [f"--username={USER}", "--auth=trust", "--encoding=UTF8", "--locale=C", f"--lc-ctype={letters}"]
        if self._launch(programs / "initdb", f"--pgdata={draft}", *options).wait():
            raise Refusal(f"Could not create the database. {self.last_words()}")
        draft.rename(self.data)

    def start(self, programs: Path) -> subprocess.Popen[bytes]:
        """Start the server, which must not be running."""
        # PostgreSQL would take a zombie, or a stranger that got the same process id, for a running server.
        for stale in (self.data / "postmaster.pid", self.sockets / f"{SOCKET}.lock"):
            stale.unlink(missing_ok=True)
        self._make_private(self.sockets)
        options = [f"--{name}={value}" for name, value in TUNING.items()]
        return self._launch(programs / "postgres", "-D", str(self.data), "-k", f'"{self.sockets}"', *options)

    def _launch(self, program: Path, *arguments: str) -> subprocess.Popen[bytes]:
        with contextlib.ExitStack() as stack:
            log = stack.enter_context(self.log.open("ab"))
            identity: dict[str, Any] = {}
            if os.geteuid() == 0:
                user, group = self._account()
                identity = {"user": user, "group": group, "extra_groups": []}
            if identity and sys.platform == "linux":
                # That user may not pass through the folders above. An open handle lets it in while they stay shut.
                handle = os.open(self.folder, os.O_RDONLY)
                stack.callback(os.close, handle)
                identity["pass_fds"] = [handle]
                arguments = tuple(each.replace(str(self.folder), f"/proc/self/fd/{handle}") for each in arguments)
            return subprocess.Popen(
                [program, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd="/",
                env={"PATH": os.defpath, "LC_ALL": "C"},
                **identity,
            )

    def server(self) -> psutil.Process | None:
        """The server's main process, if it is running."""
        try:
            pid, _, started, *_ = (self.data / "postmaster.pid").read_text().splitlines()
            process = psutil.Process(int(pid))
            # After a reboot the id may be that of some other PostgreSQL, which did not start when ours did.
            is_ours = process.name() == "postgres" and (
                abs(process.create_time() - int(started)) < 60 or process.cwd() == str(self.data)
            )
            return process if is_ours and process.status() != psutil.STATUS_ZOMBIE else None
        except (OSError, ValueError, psutil.Error):
            return None

    def stop(self) -> None:
        if server := self.server():
            with contextlib.suppress(psutil.NoSuchProcess):
                server.send_signal(signal.SIGINT)  # Ends open sessions, writes a checkpoint and exits.
        while self.server():
            time.sleep(0.01)
        with contextlib.suppress(OSError):
            self.sockets.rmdir()

    def last_words(self) -> str:
        lines = self.log.read_text(errors="replace").splitlines()[-8:]
        return "\n".join([f"The end of {self.log}:", *lines])
