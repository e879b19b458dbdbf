"""Hashes of the engine's own files: the version of what is cached, and the models that a run records."""

import hashlib
from functools import cache
from pathlib import Path

ENGINE = Path(__file__).parents[1]
MODEL_SUFFIXES = {".npz", ".onnx", ".gz"}
# What a language may import from the engine besides itself. import-linter holds it to that.
BENEATH_LANGUAGES = ("pipeline", "places", "languages")


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)


@cache
def _file_hash(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


@cache
def reading_version() -> str:
    """Changes with any file that a language can read or import, so that no cache outlives the code that filled it."""
    files = [path for package in BENEATH_LANGUAGES for path in _files_in(ENGINE / package)]
    listing = "".join(f"{path.relative_to(ENGINE)} {_file_hash(path)}\n" for path in files)
    return hashlib.sha256(listing.encode()).hexdigest()[:16]


def model_hashes(*packages: str) -> dict[str, str]:
    """The SHA-256 of each fitted file in these packages of the engine, by the path that training/manifest.toml has."""
    files = [path for package in packages for path in _files_in(ENGINE.parent / package.replace(".", "/"))]
    models = [path for path in files if path.suffix in MODEL_SUFFIXES]
    return {path.relative_to(ENGINE.parent).as_posix(): _file_hash(path) for path in models}
