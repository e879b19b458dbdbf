"""Records in tags, such as Sogou's `<doc>`. Such files are seldom well-formed XML, so no XML parser reads them."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from corpora.readers.columns import Schema
from corpora.readers.markup import TAGS, without_entities
from corpora.readers.sheets import Broken, Sheet
from corpora.readers.text import Text, check_whole

NAME = r"[^\W\d][\w:.-]{0,60}+"
OPENING = re.compile(rf"<({NAME})(\s[^<>]*?)?(/?)>")
ATTRIBUTE = re.compile(rf"""(?<![\w:.-])({NAME})\s*=\s*(?:"([^"]*)"|'([^']*)')""")
START = re.compile(rf"\s*<(?:\?xml|!|{NAME}[\s>])")
HTML_TAG = re.compile(rf"(?!article$|body$|section$)(?:{TAGS}|script|style)", re.IGNORECASE)
SOGOU_LINE_END = "\ue40c"
MOST_TAGS = 30
DEPTH = 4


def sheet(text: Text, schema: Schema) -> Sheet | None:
    head = text.head()
    if not START.match(head) or not (tag := _record_tag(head, schema)):
        return None
    return Sheet("XML", lambda: enumerate(_records(text, tag), 1), "record", encoding=text.encoding)


def _record_tag(head: str, schema: Schema) -> str | None:
    """The tag that repeats and names the most fields."""
    counts = Counter(opening[1] for opening in OPENING.finditer(head) if not HTML_TAG.fullmatch(opening[1]))
    ranks = {}
    for tag in list(counts)[:MOST_TAGS]:
        record, _ = _next_record(head, tag, 0)
        # A text file may start with something in angle brackets, so one field alone takes a declaration.
        if record and (len(record) > 1 or head.lstrip().startswith("<?xml")):
            score = schema.score(name for name, value in record.items() if not isinstance(value, dict))
            repeats = counts[tag] > 1 and len(record) > 1
            ranks[tag] = (repeats and score > 0, score if len(record) > 1 else 0, repeats, score, counts[tag])
    return max(ranks, key=ranks.__getitem__, default=None)


def _records(text: Text, tag: str) -> Iterator[dict[str, Any] | Broken]:
    buffer = ""
    for block in text.blocks():
        buffer += block
        position, new = 0, buffer[-len(block) - len(tag) - 3 :]
        may_end_here = f"</{tag}>" in new or "/>" in new
        while may_end_here and (found := _next_record(buffer, tag, position))[0] is not None:
            record, position = found
            yield record or {}
        buffer = buffer[position:]
        check_whole(len(buffer), "A record")
    if re.search(rf"<{re.escape(tag)}[\s>]", buffer):
        yield Broken("The file is cut short here. Save or download it again.", buffer.strip())


def _next_record(source: str, tag: str, position: int) -> tuple[dict[str, Any] | None, int]:
    """The next whole element with this tag, and where it ends."""
    opening = re.compile(rf"<({re.escape(tag)})(\s[^<>]*?)?(/?)>").search(source, position)
    if not opening or not (element := _element(source, opening)):
        return None, position
    content, end = element
    record: dict[str, Any] = {
        name: without_entities(double or single) for name, double, single in ATTRIBUTE.findall(opening[2] or "")
    }
    value = _value(content, DEPTH)
    return record | (value if isinstance(value, dict) else {"text": value} if value else {}), end


def _element(source: str, opening: re.Match[str]) -> tuple[str, int] | None:
    """What stands between a tag and its end, and where that is."""
    if opening[3]:
        return "", opening.end()
    closing = f"</{opening[1]}>"
    end = source.find(closing, opening.end())
    return None if end < 0 else (source[opening.end() : end], end + len(closing))


def _value(content: str, depth: int) -> dict[str, Any] | str:
    """An element's children by their tags or, if it has none, its text. HTML is left to be read as any column's is."""
    content = content.strip()
    first = OPENING.match(content)
    if not depth or not first or HTML_TAG.fullmatch(first[1]):
        pieces = re.split(r"<!\[CDATA\[|\]\]>", content.replace(SOGOU_LINE_END, "\n"))
        return "".join(pieces) if len(pieces) > 1 or "<" in content else without_entities(pieces[0])
    children: dict[str, Any] = {}
    unclosed, position = set(), 0
    while opening := OPENING.search(content, position):
        element = None if opening[1] in unclosed else _element(content, opening)
        if element is None:
            unclosed.add(opening[1])
            position = opening.end()
            continue
        inner, position = element
        value, earlier = _value(inner, depth - 1), children.get(opening[1])
        if isinstance(earlier, list):
            earlier.append(value)
        else:
            children[opening[1]] = value if earlier is None else [earlier, value]
    return children
