"""Files and folders on a disk."""

import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from eventsite.errors import Refusal


def files_at(paths: Iterable[str | Path]) -> Iterator[tuple[str, BinaryIO]]:
    """Each file, open until the next is asked for. A folder comes as a zip file, which keeps its own folders."""
    for path in map(Path, paths):
        try:
            stream = _zipped(path) if path.is_dir() else path.open("rb")
        except OSError as error:
            raise Refusal(f"{error.filename or path}: {error.strerror}.") from None
        with stream:
            yield f"{path.resolve().name}.zip" if path.is_dir() else path.name, stream


def _zipped(folder: Path) -> BinaryIO:
    stream = tempfile.TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(stream, "w", strict_timestamps=False) as archive:
        for path in folder.rglob("*"):
            if path.is_file():
                archive.write(path, str(path.relative_to(folder)).encode(errors="replace").decode())
    stream.seek(0)
    return stream
