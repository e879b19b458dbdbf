"""Text as PostgreSQL and UTF-8 can hold it."""

import re

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def plain(text: str) -> str:
    """`text` without NUL and lone surrogates."""
    return UNSTORABLE.sub("", text)
