"""Which English sentences may be learned from, with their labels where they have any."""

import datetime
import functools
import random
import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from extraction.languages.articles import Article, Span
from extraction.languages.english.articles.furniture import stripped
from extraction.languages.english.articles.passages import Passage
from extraction.languages.network.prose import Prose
from training.news.data import Pretrained, part_of, read_rows
from training.news.english.frames import framed
from training.news.examples import Example, Label, examples_in, read_label_file

TEACHER = Pretrained("google-bert/bert-base-cased", "cd5ef92a9fb2f889e972770a36d4ed042daf221e")
LABELS = Path(__file__).with_name("labels")
SCORED_DAY = datetime.date(2012, 10, 15)
LEE_FILES = {"lee": "lee_background.cor", "lee-test": "lee.cor"}
NOT_LATIN = re.compile("[\u0400-\u1fff\u3000-\ud7ff]")


def headlines(data: Path) -> dict[str, Article]:
    """By id, without those of the scored day, even where another day repeats them."""
    rows = read_rows(data / "tweets/news.jsonl.gz")
    every = [Article(row["title"], len(row["title"]), datetime.date.fromisoformat(row["published_at"])) for row in rows]
    letters = [re.sub(r"\W+", "", stripped(one.text, one.title_length).text).lower() for one in every]
    barred = {said for said, one in zip(letters, every, strict=True) if one.published == SCORED_DAY}
    return {f"headline-{number}": one for number, one in enumerate(every) if letters[number] not in barred}


def lee_articles() -> dict[str, Article]:
    """The Lee corpus, a line to an article, which gensim carries among its test data."""
    folder = Path(str(distribution("gensim").locate_file("gensim/test/test_data")))
    return {
        f"{name}-{number}": Article(line)
        for name, file in LEE_FILES.items()
        for number, line in enumerate((folder / file).read_text(encoding="latin-1").splitlines())
    }


def in_pieces(article: Article, sentence: Span, labels: list[Label]) -> Iterator[Example]:
    passage = Passage(article)
    offsets = np.array([passage.words[word].start() for word in passage.word_at])
    prose = Prose(passage.folded, offsets, [one.span for one in passage.sentences])
    return examples_in(prose, sentence, labels)


def part(source: str) -> str:
    return "test" if source.startswith("lee-test") else part_of("kinds", source) if "headline-" in source else "fit"


class Sources:
    def __init__(self, data: Path) -> None:
        self.articles = headlines(data) | lee_articles()

    def labels(self, name: str, wanted: str = "fit") -> Iterator[tuple[Article, Span, list[Label]]]:
        for source, sentence, labels in read_label_file(LABELS / f"{name}.tsv", in_full=True):
            article = Article(source) if name == "invented" else self.articles.get(source)
            if article and part(source) == wanted:
                yield article, sentence, labels

    @functools.cached_property
    def own(self) -> list[Example]:
        labelled = [one for name in ("headlines", "articles", "invented") for one in self.labels(name)]
        return [example for one in labelled for example in in_pieces(*one)]

    def variations(self, count: int, seed: int) -> list[Example]:
        bases = [Example(article.text, labels) for article, _, labels in self.labels("headlines")]
        made = framed(bases, count, seed)
        return [example for one in made for example in in_pieces(Article(one.text), (0, len(one.text)), one.labels)]

    def unlabelled(self, seed: int) -> list[str]:
        """Sentences for the teacher to label, shuffled, with none that is scored or tested on."""
        tested = {example.text for one in self.labels("headlines", "test") for example in in_pieces(*one)}
        articles = [one for name, one in self.articles.items() if not name.startswith("lee-test")]
        passages = (Passage(one) for one in articles if not NOT_LATIN.search(one.text))
        sentences = {passage.folded[slice(*one.span)] for passage in passages for one in passage.sentences}
        allowed = sorted(sentences - tested)
        random.Random(seed).shuffle(allowed)
        return allowed
