"""The archive that X gives an account's owner, which keeps a post's author and its long text in other files."""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from corpora.readers.dates import read_date
from corpora.readers.fields import at
from corpora.readers.markup import without_entities
from corpora.readers.sheets import Row, Sheet
from corpora.readers.text import as_text

POSTS_FILE = re.compile(r"(?P<folder>(?:.*/)?)(?:community-)?(?:tweets?|posts?)(?:-part\d+)?\.js")
COMPANION_FILE = re.compile(r"(?:.*/)?(?:account|note-(?:tweet|post)s?(?:-part\d+)?)\.js")
PART = re.compile(r"\s*window\.YTD\.(\w+)\.part")
START = re.compile(r"(?:@\w+ )*(.*?)\s*(?:…|https?://|\Z)", re.DOTALL)  # A reply's long text lacks the mentions.
START_LENGTH = 20
SECONDS_APART = 2  # A post and its long text have ids of their own, and are stamped one after the other.


def files_to_read(paths: list[str]) -> list[str]:
    """Of such an archive only the posts are read, after their companions: messages and likes must stay out."""
    folders = {found["folder"] for path in paths if (found := POSTS_FILE.fullmatch(path))}
    roots = tuple(folder.removesuffix("data/") for folder in folders if folder.endswith("data/"))

    def is_wanted(path: str) -> bool:
        if POSTS_FILE.fullmatch(path) or COMPANION_FILE.fullmatch(path):
            return True
        beside_posts = path.endswith(".js") and path[: path.rfind("/") + 1] in folders
        return not beside_posts and not path.startswith(roots)

    def order(path: str) -> tuple[str, bool, str]:
        return path.rpartition("/")[0], bool(POSTS_FILE.fullmatch(path)), path

    return sorted(filter(is_wanted, paths), key=order) if folders else sorted(paths)


class Companions:
    """Remembers what the other files say, for the posts that follow them."""

    def __init__(self) -> None:
        self.author = ""
        self.by_second: dict[int, list[str]] = defaultdict(list)
        self.by_start: dict[str, list[str]] = defaultdict(list)

    def take(self, head: str, sheet: Sheet) -> Sheet | None:
        """The sheet to read in this one's place: the same, with whole posts, or none."""
        part = found[1] if (found := PART.match(head)) else ""
        if part == "account" or part.startswith("note_"):
            for _, row in sheet.rows():
                self._remember(_content(row))
            return None
        if part in ("tweet", "tweets", "post", "posts", "community_tweet"):
            return dataclasses.replace(sheet, rows=lambda: self._completed(sheet.rows()))
        return sheet

    def _remember(self, entry: dict[str, Any]) -> None:
        self.author = as_text(entry.get("username")) or self.author
        if text := as_text(at(entry, ("core", "text")) or at(entry, ("noteTweetResults", "text"))):
            self.by_second[_second(entry.get("createdAt"))].append(text)
            self.by_start[without_entities(text)[:START_LENGTH]].append(text)

    def _completed(self, rows: Iterator[Row]) -> Iterator[Row]:
        for number, row in rows:
            if post := _content(row):
                long_text = self._long_text(post) if self.by_start else None
                row = {"screen_name": self.author, "note_tweet": {"text": long_text}} | post
            yield number, row

    def _long_text(self, post: dict[str, Any]) -> str | None:
        text, second = as_text(post.get("full_text")), _second(post.get("created_at"))
        start = without_entities(START.match(text)[1])  # type: ignore[index]
        moments = range(second - SECONDS_APART, second + SECONDS_APART + 1) if second else ()
        candidates = [note for moment in moments for note in self.by_second.get(moment, ())]
        if "…" in text:
            candidates += self.by_start.get(start[:START_LENGTH], ())
        return next((note for note in candidates if start and start in without_entities(note)), None)


def _content(row: object) -> dict[str, Any]:
    """Each entry is an object under one key, such as `tweet`."""
    if not isinstance(row, dict):
        return {}
    inner = next(iter(row.values())) if len(row) == 1 else None
    return inner if isinstance(inner, dict) else row


def _second(written: Any) -> int:
    with suppress(ValueError):
        if time := read_date(written, "ymd"):
            return int(time.timestamp())
    return 0
