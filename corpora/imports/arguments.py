"""The reading options and files of a command line."""

import tempfile
import zipfile
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from corpora.readers.options import Options, described_options
from eventsite.errors import Refusal


def add_reading_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading the files")
    for name, description, choices in described_options():
        metavar = None if choices else name.rpartition("_")[2].upper()
        group.add_argument(f"--{name.replace('_', '-')}", choices=choices or None, metavar=metavar, help=description)


def options_from(arguments: Mapping[str, Any]) -> Options:
    return Options.among(arguments)


def files_at(paths: Iterable[str | Path]) -> Iterator[tuple[str, IO[bytes]]]:
    """Each file, open until the next is asked for. A folder comes as a zip file, which keeps its own folders."""
    for path in map(Path, paths):
        try:
            stream = _zipped(path) if path.is_dir() else path.open("rb")
        except OSError as error:
            raise Refusal(f"{error.filename or path}: {error.strerror}.") from None
        with stream:
            yield f"{path.resolve().name}.zip" if path.is_dir() else path.name, stream


def _zipped(folder: Path) -> IO[bytes]:
    stream = tempfile.TemporaryFile()  # noqa: SIM115
    with zipfile.ZipFile(stream, "w", strict_timestamps=False) as archive:
        for path in folder.rglob("*"):
            if path.is_file():
                archive.write(path, str(path.relative_to(folder)).encode(errors="replace").decode())
    stream.seek(0)
    return stream
