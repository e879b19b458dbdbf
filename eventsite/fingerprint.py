"""Telling one state of the code from another, which a version number cannot do for a checkout."""

import hashlib
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("eventsite", "corpora", "extraction", "annotation", "monitoring")


@cache
def code_fingerprint() -> str:
    """The same wherever the same source is installed."""
    digest = hashlib.blake2b(digest_size=16)
    for package in PACKAGES:
        for path in sorted((ROOT / package).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()
