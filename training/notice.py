"""Write NOTICE from the manifest: `python -m training.notice`. With `--hash` it first brings the hashes up to date."""

import hashlib
import sys
import textwrap
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
MANIFEST = ROOT / "training" / "manifest.toml"
REQUIRED_TEXTS = ROOT / "training" / "required_notices.txt"
OPENING = """\
Eventsite ships the fitted files below. They are built from the work of others, and keep its terms. None holds a
sentence of its sources. The demo corpora were invented for this project by a language model."""


def manifest() -> dict[str, dict[str, Any]]:
    """By each shipped file's path."""
    return tomllib.loads(MANIFEST.read_text(encoding="utf-8"))


def hash_of(path: str) -> str:
    return hashlib.sha256((ROOT / path).read_bytes()).hexdigest()


def notice() -> str:
    sections = [OPENING]
    for path, entry in sorted(manifest().items()):
        credits = (f"{source['name']}: {source['terms']}." for source in entry["sources"])
        lines = (textwrap.fill(credit, 120, initial_indent="  ", subsequent_indent="    ") for credit in credits)
        sections.append("\n".join([path, *lines]))
    return "\n\n".join([*sections, REQUIRED_TEXTS.read_text(encoding="utf-8")])


def update_hashes() -> None:
    text = MANIFEST.read_text(encoding="utf-8")
    for path, entry in manifest().items():
        opening = f'["{path}"]\nsha256 = '
        text = text.replace(f'{opening}"{entry["sha256"]}"', f'{opening}"{hash_of(path)}"')
    MANIFEST.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    if "--hash" in sys.argv:
        update_hashes()
    (ROOT / "NOTICE").write_text(notice(), encoding="utf-8")
