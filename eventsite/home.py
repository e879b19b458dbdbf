"""The data folder, which holds the embedded database, the secret key and caches. No Django here."""

import contextlib
import os
import secrets
import tempfile
from pathlib import Path

from eventsite.errors import Refusal


def data_folder() -> Path:
    """EVENTSITE_HOME or the usual place for this user, made if it is missing."""
    folder = Path(os.environ.get("EVENTSITE_HOME") or _usual_folder()).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot make the data folder {folder}: {error.strerror}. Set EVENTSITE_HOME.") from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise Refusal(f"This user cannot write to the data folder {folder}. Set EVENTSITE_HOME.")
    return folder


def _usual_folder() -> Path:
    if os.geteuid() == 0:
        return Path("/var/lib/eventsite")
    return Path(os.environ.get("XDG_DATA_HOME") or "~/.local/share") / "eventsite"


def cache_folder(name: str = "") -> Path:
    """A folder for what can be computed again. The install may be read-only, and /tmp is shared with strangers."""
    folder = data_folder() / "cache" / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key() -> str:
    """This site's own key, generated on first use."""
    path = data_folder() / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            # A link appears whole or not at all, and of two processes that start together only one makes it.
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()
