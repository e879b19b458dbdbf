"""Which sentences of the data folder may be learned from, with their labels where they have any."""

import functools
import random
import re
from collections.abc import Iterator
from pathlib import Path

from extraction.languages.chinese.characters import folded
from extraction.languages.chinese.sentences import prose
from training.news.constructions import constructions
from training.news.data import Pretrained, Row, part_of, read_rows, read_set, text_of
from training.news.examples import Example, Style, examples_in, read_gold, read_label_file
from training.news.variations import variations

TEACHER = Pretrained("google-bert/bert-base-chinese", "8f23c25b06e129b6c986331a13d8d025a92cf0ea")
LABELS = Path(__file__).with_name("labels")
GOLD_STYLES: dict[str, Style] = {"four": "news", "open": "open"}
SHORTEST_SENTENCE = 6
OPENING_SENTENCES = 5  # With the headline. They hold most of an article's news, so they are labelled first.
LATER_SHARE, HEADLINE_SHARE = 0.15, 0.9


class Sources:
    teacher = TEACHER
    fold = staticmethod(folded)

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @functools.cached_property
    def rows(self) -> dict[str, Row]:
        """The articles and headlines that are neither reserved nor scored, by id."""
        articles = read_rows(self.folder / "news/bulk.jsonl.gz")
        days = [row for path in self.folder.glob("digest/????-??-??.jsonl") for row in read_rows(path)]
        barred = {*(self.folder / "news/reserved.txt").read_text().split(), *(row["id"] for row in days)}
        barred |= {gold["id"] for gold in read_set(self.folder, "four")[1] if part_of("four", gold["id"]) != "fit"}
        # The same article is often there twice, under two ids.
        barred_titles = {row["title"] for row in articles if row["id"] in barred} - {""}
        headlines = read_rows(self.folder / "news/headlines.jsonl.gz")
        articles += [{"id": f"headline-{n}", "title": row["title"], "body": ""} for n, row in enumerate(headlines)]
        return {row["id"]: row for row in articles if row["id"] not in barred and row["title"] not in barred_titles}

    def gold(self, name: str, part: str) -> Iterator[Example]:
        rows, golds = read_set(self.folder, name)
        by_id = {row["id"]: row for row in rows}
        for gold in golds:
            if part_of(name, gold["id"]) == part:
                row = by_id[gold["id"]]
                cleaned = prose(text_of(row), len(row["title"]))
                for sentence, labels in read_gold(gold, text_of(row)):
                    yield from examples_in(cleaned, sentence, labels, GOLD_STYLES[name])

    def own(self, name: str, part: str = "fit") -> Iterator[Example]:
        """The examples of one of the project's label files."""
        for source, sentence, labels in read_label_file(LABELS / f"{name}.tsv", in_full=name != "triples"):
            row = {"title": "", "body": source} if name == "invented" else self.rows.get(source)
            if row and part_of(name, source) == part:
                yield from examples_in(prose(text_of(row), len(row["title"])), sentence, labels)

    def labelled(self, variation_count: int, seed: int) -> dict[str, list[Example]]:
        """All that may be fitted on, by source."""
        examples = {name: list(self.gold(name, "fit")) for name in GOLD_STYLES}
        examples |= {name: list(self.own(name)) for name in ("triples", "kinds", "openings", "invented")}
        bases = examples["kinds"] + examples["invented"]
        return examples | {"variations": list(variations(bases, LABELS / "frames.toml", variation_count, seed))}

    def patterned(self, count: int, seed: int) -> list[Example]:
        return list(constructions(LABELS / "patterns.toml", count, seed))

    def unlabelled(self, seed: int, later_share: float = LATER_SHARE) -> list[str]:
        """Sentences for the teacher to label, shuffled, with none that is scored or tuned on."""
        pick = random.Random(seed)
        held_out = [e for part in ("tune", "test") for name in GOLD_STYLES for e in self.gold(name, part)]
        held_out += [e for part in ("tune", "test") for name in ("kinds", "openings") for e in self.own(name, part)]
        sentences = set()
        for row in self.rows.values():
            cleaned = prose(text_of(row), len(row["title"]))
            opening_share = 1.0 if row["body"] else HEADLINE_SHARE
            for number, (start, end) in enumerate(cleaned.sentences):
                share = opening_share if number < OPENING_SENTENCES else later_share
                if end - start >= SHORTEST_SENTENCE and pick.random() < share:
                    sentences.add(cleaned.text[start:end])
        barred = {_letters(example.text) for example in held_out}
        allowed = sorted(sentence for sentence in sentences if _letters(sentence) not in barred)
        pick.shuffle(allowed)
        return allowed


def _letters(sentence: str) -> str:
    return re.sub(r"\W+", "", sentence)
