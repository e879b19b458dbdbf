"""RSS and Atom files."""

import datetime as dt
import io
import re
from typing import Any, BinaryIO

from corpora.readers.dates import OrderNeeded
from corpora.readers.markup import html_text
from corpora.readers.records import Unusable
from corpora.readers.sheets import Broken, Row, Sheet
from corpora.readers.text import UNREADABLE, Text, check_whole, declared_encoding
from corpora.readers.timing import read_time

FEED = re.compile(rb"(?s)[^<,{]{0,200}(?=<).{0,4000}?<(rss|feed|rdf:RDF)[\s>]")
FEED_END = re.compile(r"</(rss|feed|rdf:RDF)\s*>")
WHOLE_ITEMS = re.compile(r"(?s).*</(item|entry)\s*>")
# In GBK, the first half of a cut character makes another one with the bracket after it.
EATEN_BRACKET = re.compile(r"[^\0-\x7f]\]>(?=\s*</)")
NAMES_ZONE = re.compile(r" [A-Z]{2,5}\s*\Z")


def is_feed(stream: BinaryIO) -> bool:
    stream.seek(0)
    return bool(FEED.match(stream.read(8192).replace(b"\0", b"")))


def sheet(stream: BinaryIO, encoding: str) -> Sheet:
    import feedparser  # Slow to import, and seldom needed.

    text = Text(stream, encoding or declared_encoding(stream))
    source = _decoded(text)
    is_cut = not FEED_END.search(source)
    if is_cut:  # Half an item would pass for an article.
        source = whole[0] if (whole := WHOLE_ITEMS.match(source)) else ""
    # Given bytes or text instead of a stream, feedparser would take them for a path or an address.
    feed = feedparser.parse(
        io.BytesIO(source.encode(errors="ignore")),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    rows: list[Row] = [(number, _row(entry)) for number, entry in enumerate(feed.entries, 1)]
    if is_cut:
        rows.append((len(rows) + 1, Broken("The feed is cut short here. Save or download it again.", "")))
    format = "Atom" if str(feed.get("version")).startswith("atom") else "RSS"
    return Sheet(format, lambda: iter(rows), "item", encoding=text.encoding, mappable=False, plain=True)


def _decoded(text: Text) -> str:
    """Without bad bytes: given one, feedparser would read the whole feed in another encoding."""
    blocks, size = [], 0
    for block in text.blocks():
        check_whole(size := size + len(block), "The feed")
        blocks.append(block.replace(UNREADABLE, ""))
    return EATEN_BRACKET.sub("]]>", "".join(blocks).lstrip())


def _row(entry: Any) -> dict[str, Any] | Broken:
    try:
        title = _text(entry.get("title_detail"))
        bodies = [_text(part) for part in [*entry.get("content", []), entry.get("summary_detail")]]
    except Unusable as reason:
        return Broken(str(reason), entry.get("link", ""))
    row = {
        "id": entry.get("id") or entry.get("link"),
        "title": title,
        "text": max(bodies, key=len),
        "published_at": _time(entry, "published") or _time(entry, "updated"),
        "author": entry.get("author"),
        "category": next((tag.get("term") for tag in entry.get("tags", [])), None),
        "url": entry.get("link"),
    }
    return {name: value for name, value in row.items() if value}


def _time(entry: Any, key: str) -> Any:
    """As written where we can read it, since feedparser takes a missing or unknown zone for UTC."""
    if not dict.get(entry, key):
        return None
    try:
        read_time(entry[key], "", None)
    except (ValueError, OrderNeeded):
        parsed = entry.get(f"{key}_parsed")
        if parsed and parsed.tm_year in range(1, 9999) and not NAMES_ZONE.search(entry[key]):
            return dt.datetime(*parsed[:5]).replace(tzinfo=dt.UTC)
    return entry[key]


def _text(part: Any) -> str:
    value = part.get("value", "") if part else ""
    return html_text(value) if value and "html" in part.get("type", "") else value
