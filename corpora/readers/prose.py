"""Text files and pasted text: a post or a headline to a line, or whole articles."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import PurePosixPath

from corpora.readers.sheets import Row, Sheet
from corpora.readers.text import Text, check_whole

TITLE_LENGTH = 120
SENTENCE_END = re.compile(r"[。；;，,][”’\"）)]?$")
DIVIDER = re.compile(r"\s*(-{3,}|={3,})\s*")


def sheet(name: str, text: Text, kind: str) -> Sheet:
    path = PurePosixPath(name)
    folder = path.parent
    labels = {"category": folder.name} if folder.name and folder.suffix.lower() != ".zip" else {}
    if kind == "tweets" or _is_list_of_headlines(text):
        field = "text" if kind == "tweets" else "title"
        return Sheet("Text", lambda: _lines(text, field, labels), encoding=text.encoding, mappable=False)
    if path.suffix:
        labels["id"] = path.stem
    return Sheet("Text", lambda: _articles(text, labels), encoding=text.encoding, mappable=False)


def _is_title(line: str) -> bool:
    return len(line) <= TITLE_LENGTH and not SENTENCE_END.search(line)


def _is_list_of_headlines(text: Text) -> bool:
    lines = list(islice(filter(None, map(str.strip, text.lines())), 200))
    titles = sum(_is_title(line) and not DIVIDER.fullmatch(line) and "。" not in line[:-1] for line in lines)
    return len(lines) > 2 and titles >= 0.9 * len(lines)


def _lines(text: Text, field: str, labels: dict[str, str]) -> Iterator[Row]:
    return ((number, {field: line, **labels}) for number, line in enumerate(text.lines(), 1) if line.strip())


def _articles(text: Text, labels: dict[str, str]) -> Iterator[Row]:
    lines: list[str] = []
    start = size = 0
    for number, line in enumerate(text.lines(), 1):
        if DIVIDER.fullmatch(line):
            if len(lines) > 1 or "=" not in line:  # Under a single line, === only underlines a title.
                yield from _article(start, lines, labels)
                lines, size = [], 0
        elif lines or line.strip():
            start = start if lines else number
            lines.append(line)
            check_whole(size := size + len(line) + 64, "An article")
    yield from _article(start, lines, labels)


def _article(number: int, lines: list[str], labels: dict[str, str]) -> Iterator[Row]:
    if lines:
        title, body = lines[0].strip(), "\n".join(lines[1:])
        parts = {"title": title, "text": body} if _is_title(title) and body.strip() else {"text": f"{title}\n{body}"}
        yield number, parts | labels
