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
CREDIT = re.compile(r"(?i)\W*(责任编辑|责编|编辑|校对|审核|来源|记者|作者|editor|source)\s*[:：|丨].{0,40}")


def sheet(name: str, text: Text, kind: str, one_of_many: bool) -> Sheet:
    """Among the many files of an archive each is one article, whatever lists and rules it holds."""
    path = PurePosixPath(name)
    folder = path.parent
    labels = {"category": folder.name} if folder.name and folder.suffix.lower() != ".zip" else {}
    if kind == "tweets" or (not one_of_many and _is_list_of_headlines(text)):
        field = "text" if kind == "tweets" else "title"
        return Sheet("Text", lambda: _lines(text, field, labels), encoding=text.encoding, mappable=False)
    if path.suffix:
        labels["id"] = path.stem
    articles = _undivided if one_of_many else _divided
    return Sheet("Text", lambda: articles(text, labels), encoding=text.encoding, mappable=False)


def _is_title(line: str) -> bool:
    return len(line) <= TITLE_LENGTH and not SENTENCE_END.search(line)


def _is_list_of_headlines(text: Text) -> bool:
    lines = list(islice(filter(None, map(str.strip, text.lines())), 200))
    titles = sum(_is_title(line) and not DIVIDER.fullmatch(line) and "。" not in line[:-1] for line in lines)
    return len(lines) > 2 and titles >= 0.9 * len(lines)


def _lines(text: Text, field: str, labels: dict[str, str]) -> Iterator[Row]:
    return ((number, {field: line, **labels}) for number, line in enumerate(text.lines(), 1) if line.strip())


def _divided(text: Text, labels: dict[str, str]) -> Iterator[Row]:
    """The articles between rules."""
    for number, lines in _sections(text):
        yield number, _article(lines) | labels


def _undivided(text: Text, labels: dict[str, str]) -> Iterator[Row]:
    """One article. A rule within it ends a paragraph, or sets off the credits at its end."""
    sections, size = [], 0
    for _, lines in _sections(text):
        sections.append("\n".join(lines).strip())
        check_whole(size := size + len(sections[-1]) + 64, "An article")
    if len(sections) > 1 and all(map(CREDIT.fullmatch, filter(None, sections[-1].split("\n")))):
        labels = labels | {"credits": sections.pop()}
    if sections:
        yield 1, _article("\n\n".join(sections).split("\n")) | labels


def _sections(text: Text) -> Iterator[tuple[int, list[str]]]:
    """The lines between rules, with the number of the first."""
    lines: list[str] = []
    start = size = 0
    for number, line in enumerate(text.lines(), 1):
        if DIVIDER.fullmatch(line):
            if lines and (len(lines) > 1 or "=" not in line):  # Under a single line, === only underlines a title.
                yield start, lines
                lines = []
        elif lines or line.strip():
            start, size = (start, size) if lines else (number, 0)
            lines.append(line)
            check_whole(size := size + len(line) + 64, "An article")
    if lines:
        yield start, lines


def _article(lines: list[str]) -> dict[str, str]:
    title, body = lines[0].strip(), "\n".join(lines[1:])
    return {"title": title, "text": body} if _is_title(title) and body.strip() else {"text": f"{title}\n{body}"}
