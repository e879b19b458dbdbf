"""The public data that the posts' models learn from. It needs nothing but the standard library."""

import gzip
import json
import re
from pathlib import Path
from typing import Any, NamedTuple

LABELS = Path(__file__).parent / "labels"
# CrisisLex T26 in tweets/bulk.jsonl.gz, by first and last day. No scored collection has a post from these days.
CRISES = {
    "colorado-fires": ("2012-06-08", "2012-07-10"),
    "manila-2012": ("2012-08-05", "2012-08-20"),
    "costa-rica": ("2012-08-24", "2012-09-25"),
    "guatemala": ("2012-11-06", "2012-11-25"),
    "bopha": ("2012-11-26", "2012-12-20"),
    "meteor": ("2013-02-14", "2013-03-10"),
    "megantic": ("2013-07-05", "2013-07-23"),
    "galicia": ("2013-07-24", "2013-08-10"),
    "manila-2013": ("2013-08-16", "2013-08-31"),
    "colorado-floods": ("2013-09-07", "2013-10-05"),
    "october-2013": ("2013-10-11", "2013-10-30"),
    "november-2013": ("2013-11-01", "2013-11-15"),
    "december-2013": ("2013-11-16", "2013-12-31"),
}
HEADLINE_DAY = "2012-10-09"  # The day before the first scored tweet.
BEST_GRADE = 2
EVERYDAY = ("names-btc", "names-wnut17", "pos-ark")
LOOSE_MARK = re.compile(r" (?=n't\b|'(?:s|m|re|ve|ll|d)\b|[.,:;!?])|(?<=#) ")


class Post(NamedTuple):
    id: str
    text: str
    time: str | None = None  # ISO, in UTC, without a zone.


def rows_in(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines]


def tweets_in(path: Path) -> list[Post]:
    return [Post(row["id"], row["text"], row["created_at"][:19]) for row in rows_in(path)]


def crises(data: Path) -> dict[str, list[Post]]:
    bulk = tweets_in(data / "tweets" / "bulk.jsonl.gz")
    return {
        name: [post for post in bulk if post.time and first <= post.time[:10] <= last]
        for name, (first, last) in CRISES.items()
    }


def headlines(data: Path) -> list[Post]:
    """One day of Reuters headlines, each named by its line in the file."""
    rows = enumerate(rows_in(data / "tweets" / "news.jsonl.gz"))
    return [
        Post(f"reuters-{line}", row["title"], f"{HEADLINE_DAY}T00:00:00")
        for line, row in rows
        if row["published_at"] == HEADLINE_DAY
    ]


def everyday(data: Path) -> list[Post]:
    """Undated posts on any subject, from corpora that come as tokens."""
    rows = [row for name in EVERYDAY for row in rows_in(data / "language" / f"{name}.jsonl.gz")]
    return [Post(row["id"], LOOSE_MARK.sub("", " ".join(row["tokens"]))) for row in rows]


def unscored_posts(data: Path) -> list[Post]:
    return [post for posts in (*crises(data).values(), headlines(data), everyday(data)) for post in posts]


def report_labels() -> dict[str, int]:
    """For a random sample of the unscored posts: 0 for no report, 1 for a general one, 2 for a specific one."""
    lines = (LABELS / "reports.tsv").read_text().splitlines()
    return {post: int(grade) for post, grade in map(str.split, lines)}


class GradedRow(NamedTuple):
    """Some posts of one event or development, each graded as its headline."""

    collection: str
    is_development: bool
    grades: dict[str, int]  # By post id: 0 for a remark, 1 if vague, 2 if it tells what happened, 3 if fit to print.


def headline_labels() -> list[GradedRow]:
    rows = []
    for collection, level, *cells in map(str.split, (LABELS / "headlines.tsv").read_text().splitlines()):
        grades = {post: int(grade) for post, grade in (cell.split("=") for cell in cells)}
        rows.append(GradedRow(collection, level == "development", grades))
    return rows


def invented_reports() -> dict[Post, int]:
    """Posts written for kinds that the sample hardly has: news of sport, the arts and business; adverts and bots."""
    rows = (line.split("\t") for line in (LABELS / "invented.tsv").read_text(encoding="utf-8").splitlines())
    return {Post(f"invented-{line}", text): int(grade) for line, (grade, text) in enumerate(rows)}
