"""Starting the product's real processes from tests, and waiting for what they do."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time

import psutil

PATIENCE = 180  # Seconds. Only a failing test waits this long, however slow the machine.


def wait_for(condition, what="the condition", seconds=PATIENCE):
    """Call `condition` until it gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.03)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def kill(*processes):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    wait_for(lambda: not any(map(is_alive, processes)))


def environment(**changes):
    changes = {name: str(value) for name, value in changes.items()}
    return os.environ | {"DJANGO_SETTINGS_MODULE": "eventsite.settings"} | changes


def command_line(*arguments):
    return [sys.executable, "-m", "eventsite", *map(str, arguments)]


def run_eventsite(*arguments, **variables):
    """Run `eventsite ARGUMENTS` to its end, with these environment variables."""
    return subprocess.run(
        command_line(*arguments), env=environment(**variables), capture_output=True, text=True, timeout=PATIENCE * 2
    )


class Background:
    """A program that runs until the end of a `with` block."""

    def __init__(self, command, env=None, pass_fds=()):
        self._log = tempfile.NamedTemporaryFile(prefix="eventsite-log-")  # noqa: SIM115
        self.process = subprocess.Popen(
            command,
            env=env,
            stdin=subprocess.PIPE,  # A supervised process stops when this closes.
            stdout=self._log,
            stderr=self._log,
            pass_fds=pass_fds,
            start_new_session=True,
        )

    @property
    def output(self):
        return os.pread(self._log.fileno(), 10_000_000, 0).decode(errors="replace")

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with contextlib.closing(self._log), self.process.stdin:
            self.stop()
            print(self.output)  # pytest shows it when the test has failed.


def start_eventsite(*arguments, **variables):
    return Background(command_line(*arguments), environment(**variables))
