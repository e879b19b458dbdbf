"""All that people have said about a corpus, read once for any number of runs."""

from collections import defaultdict
from functools import cached_property
from typing import Any

from annotation.arithmetic.news import Article
from annotation.arithmetic.outcomes import Gold
from annotation.arithmetic.rulings import Opinion, Rulings
from annotation.models import Round
from annotation.models.gold import PLAIN
from annotation.protocol import protocol_of
from corpora.models import Corpus
from eventsite import bulk

# Every change to a gold event or its tweets raises its version.
GOLD_STATE = """
    SELECT count(*), sum(version) FROM annotation_goldevent WHERE corpus_id = %(corpus)s
    UNION ALL SELECT count(*), max(id) FROM annotation_support WHERE corpus_id = %(corpus)s
    UNION ALL SELECT count(*), sum(hashtext((article_id, whole, sentences, category)::text))
              FROM annotation_labelling WHERE corpus_id = %(corpus)s"""


class Standard:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.complete_until = protocol_of(corpus).complete_until

    @cached_property
    def _gold_rows(self) -> list[Any]:
        query = f"""SELECT article_id, model_labelled, origin <> '', {", ".join(PLAIN)} FROM annotation_goldevent
                    WHERE corpus_id = %s AND NOT removed ORDER BY id"""
        return bulk.select(query, [self.corpus.pk])

    @cached_property
    def _verdict_rows(self) -> list[Any]:
        query = """SELECT key, event_key, answer, gold_id, settles, development, name, article_id, "offset"
                   FROM annotation_verdict WHERE corpus_id = %s ORDER BY id"""
        return bulk.select(query, [self.corpus.pk])

    @cached_property
    def samples(self) -> dict[int, str]:
        """By run, the last key in its random sample."""
        rounds = Round.objects.filter(run__corpus=self.corpus).exclude(sample=None)
        return dict(rounds.values_list("run", "last_key"))

    @cached_property
    def state(self) -> int:
        """A number that changes whenever anything here does, and is quicker to get than the gold itself."""
        gold = bulk.select(GOLD_STATE, {"corpus": self.corpus.pk})
        documents = self.corpus.document_count, self.corpus.last_document  # Deleting some may change what is wanted.
        return hash((self.complete_until, documents, *gold, *self._verdict_rows, *self.samples.items()))

    @cached_property
    def golds(self) -> dict[int, Gold]:
        return {row[3]: Gold(*row[3:]) for row in self._gold_rows}

    @cached_property
    def model_labelled(self) -> set[int]:
        return {row[3] for row in self._gold_rows if row[1]}

    @cached_property
    def made_from_tuples(self) -> set[int]:
        return {row[3] for row in self._gold_rows if row[2]}

    @cached_property
    def rulings(self) -> Rulings:
        live = self.golds
        return Rulings(
            Opinion(key, event_key, answer, gold if gold in live else None, settles, development)
            for key, event_key, answer, gold, settles, development, *_ in self._verdict_rows
        )

    @cached_property
    def judged_names(self) -> set[str]:
        return {row[6] for row in self._verdict_rows}

    @cached_property
    def judged_sentences(self) -> set[tuple[int, int]]:
        """Each as its article and its offset."""
        return {row[7:] for row in self._verdict_rows}

    @cached_property
    def articles(self) -> dict[int, Article]:
        """Those that are labelled or have gold."""
        articles: dict[int, Article] = defaultdict(Article)
        query = "SELECT article_id, whole, sentences, category FROM annotation_labelling WHERE corpus_id = %s"
        articles.update((row[0], Article(*row[1:])) for row in bulk.select(query, [self.corpus.pk]))
        for row in self._gold_rows:
            articles[row[0]].golds.append(self.golds[row[3]])
        return dict(articles)
