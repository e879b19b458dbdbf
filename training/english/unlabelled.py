"""The texts that the teacher labels. None is from a collection that events are scored on, nor about its events."""

import gzip
import json
import re
from pathlib import Path
from typing import Any

from extraction.languages.english.words.language import in_english
from extraction.languages.english.words.tokens import phrases_of, tokenise

RESERVED_DAYS = ("2013-04-18", "2013-07-01")  # Kept for tests: nothing is fitted on them.
NOT_WORDS = re.compile(r"\brt\b|@\w+|http\S*")
LEAST_WORDS, TELLING_WORDS = 4, 10  # A text needs so many words, and two that open with so many alike are one.


def rows_in(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines]


def unlabelled_texts(folder: Path) -> list[str]:
    """Distinct English texts with capitals, which the teacher needs. The student also gets them without."""
    texts = [*_tweets(folder), *_headlines(folder)]
    distinct: dict[tuple[str, ...], str] = {}
    for text, english in zip(texts, in_english(tokenise(texts)), strict=True):
        words = re.findall("[a-z]+", NOT_WORDS.sub("", text.lower()))
        if english and len(words) >= LEAST_WORDS and text != text.lower():
            distinct.setdefault(tuple(words[:TELLING_WORDS]), text)
    return list(distinct.values())


def _tweets(folder: Path) -> list[str]:
    """Those of days on which no scored collection has a post."""
    files = [*folder.glob("tweets/*.jsonl"), *folder.glob("streams/*.jsonl")]
    scored = [row for file in files for row in rows_in(file) if "created_at" in row]
    scored_days, scored_texts = {row["created_at"][:10] for row in scored}, {row["text"] for row in scored}

    def is_free(day: str) -> bool:
        return day not in scored_days and not RESERVED_DAYS[0] <= day <= RESERVED_DAYS[1]

    tweets = rows_in(folder / "tweets" / "bulk.jsonl.gz")
    return [row["text"] for row in tweets if is_free(row["created_at"][:10]) and row["text"] not in scored_texts]


def _headlines(folder: Path) -> list[str]:
    """They are of the same days as scored tweets, so any that names an entity of those tweets' events is left out.

    So are the ones with a capital on most words, which are press releases.
    """
    entities = set(phrases_of([name for event in rows_in(folder / "tweets/gold.jsonl") for name in event["entities"]]))
    scored_name = re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, sorted(entities - {''})))})(?!\S)")
    titles = [row["title"] for row in rows_in(folder / "tweets" / "news.jsonl.gz")]
    sentences = [title for title in titles if 2 * sum(word[0].islower() for word in title.split()) > len(title.split())]
    return [
        title for title, plain in zip(sentences, phrases_of(sentences), strict=True) if not scored_name.search(plain)
    ]
