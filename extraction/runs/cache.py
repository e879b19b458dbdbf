"""Pre-processing kept by text, so that a rerun or a grown corpus pays only for what is new."""

from collections.abc import Callable, Sequence
from hashlib import blake2b

from eventsite import bulk
from extraction.models import CachedText


def cached(
    corpus_id: int, version: str, texts: Sequence[str], compute: Callable[[list[str]], list[bytes]]
) -> list[bytes]:
    prefix = f"{version}\0"
    keys = [blake2b((prefix + text).encode(), digest_size=16).digest() for text in texts]
    wanted = dict(zip(keys, texts, strict=True))
    known = dict(bulk.select("SELECT key, data FROM extraction_cachedtext WHERE key = ANY(%b)", [list(wanted)]))
    if new := [key for key in wanted if key not in known]:
        known.update(zip(new, compute([wanted[key] for key in new]), strict=True))
        # In key order, each page of the index is visited once.
        bulk.copy_rows(CachedText, ["key", "data", "corpus"], ((key, known[key], corpus_id) for key in sorted(new)))
    return [known[key] for key in keys]
