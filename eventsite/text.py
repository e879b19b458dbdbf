"""Text as PostgreSQL and UTF-8 can hold it."""

import re

UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
FORMULA = re.compile(r"'*(?:\s*[=+\-@]|[\t\r])")


def plain(text: str) -> str:
    """`text` without NUL and lone surrogates."""
    try:
        if "\0" not in text and (text.isascii() or text.encode("utf-16")):  # Several times as fast as the search.
            return text
    except UnicodeEncodeError:
        pass
    return UNSTORABLE.sub("", text)


def unguarded(text: str) -> str:
    """A cell of one of our CSV files without the apostrophe that kept it from being a formula."""
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text
