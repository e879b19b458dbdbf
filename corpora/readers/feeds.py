"""RSS and Atom files."""

import datetime as dt
import io
import re
from html.parser import HTMLParser
from typing import Any, BinaryIO

from corpora.readers.dates import OrderNeeded, read_date
from corpora.readers.sheets import Broken, Row, Sheet
from corpora.readers.text import read_whole

FEED = re.compile(rb"(?s)[^<,{]{0,200}(?=<).{0,4000}?<(rss|feed|rdf:RDF)[\s>]")
BLOCKS = frozenset({"p", "br", "div", "li", "tr", "td", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"})


def is_feed(stream: BinaryIO) -> bool:
    stream.seek(0)
    return bool(FEED.match(stream.read(8192).replace(b"\0", b"")))


def sheet(stream: BinaryIO, encoding: str) -> Sheet:
    import feedparser  # Slow to import, and seldom needed.

    # Given bytes or text instead of a stream, feedparser would take them for a path or an address.
    feed = feedparser.parse(
        io.BytesIO(read_whole(stream, "The feed")),
        response_headers={"content-type": f"application/xml; charset={encoding}"} if encoding else None,
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    rows: list[Row] = [(number, _row(entry)) for number, entry in enumerate(feed.entries, 1)]
    if "no element found" in str(feed.get("bozo_exception")):
        rows.append((len(rows) + 1, Broken("The feed is cut short here.", "")))
    format = "Atom" if str(feed.get("version")).startswith("atom") else "RSS"
    return Sheet(format, lambda: iter(rows), "item", encoding=feed.get("encoding", ""), mappable=False)


def _row(entry: Any) -> dict[str, Any]:
    bodies = [_text(part) for part in [*entry.get("content", []), entry.get("summary_detail")]]
    row = {
        "id": entry.get("id") or entry.get("link"),
        "title": _text(entry.get("title_detail")),
        "text": max(bodies, key=len),
        "published_at": _time(entry, "published") or _time(entry, "updated"),
        "author": entry.get("author"),
        "category": next((tag.get("term") for tag in entry.get("tags", [])), None),
        "url": entry.get("link"),
    }
    return {name: value for name, value in row.items() if value}


def _time(entry: Any, key: str) -> Any:
    """As written where we can read it, since feedparser takes a time without a zone for UTC."""
    if not dict.get(entry, key):
        return None
    try:
        read_date(entry[key])
    except (ValueError, OrderNeeded):
        if (parsed := entry.get(f"{key}_parsed")) and parsed.tm_year in range(1, 9999):
            return dt.datetime(*parsed[:5]).replace(tzinfo=dt.UTC)
    return entry[key]


def _text(part: Any) -> str:
    if not part or "html" not in part.get("type", ""):
        return part.get("value", "") if part else ""
    prose = _Prose()
    prose.feed(part["value"].replace("<![", "<!"))  # The parser asserts on a marked section that it does not know.
    prose.close()
    return "\n".join(filter(None, (line.strip() for line in "".join(prose.pieces).split("\n"))))


class _Prose(HTMLParser):
    """What a browser would show, a paragraph to a line."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self.hidden = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self.hidden = False
        if tag in BLOCKS:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.pieces.append(data)
