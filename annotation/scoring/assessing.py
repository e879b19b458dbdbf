"""A run's outcomes. The work follows the verdicts and the gold, so a large run costs little more than a small one."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.db.models import Count, Q
from django.utils import timezone
from msgspec import Struct

from annotation.arithmetic import news, tweets
from annotation.arithmetic.figures import Tally
from annotation.arithmetic.outcomes import Candidate, Gold, Outcome, Result
from annotation.arithmetic.words import NAME_LENGTH, name_forms
from annotation.candidates import SENTENCE_START, candidates, is_news
from annotation.scoring.standard import Standard
from eventsite import bulk
from extraction.exploring.selection import Selection
from extraction.models import Run

RUNS_IN_MEMORY = 8
WITH_KEYWORDS, WITHOUT_KEYWORDS, STRICT, ALL = "with_keywords", "without_keywords", "strict", "all"
MEASURES = {
    WITH_KEYWORDS: "With keywords",
    WITHOUT_KEYWORDS: "Without keywords",
    STRICT: "Strict: duplicates are wrong",
    ALL: "All categories",
}


class Assessment(Struct):
    measures: dict[str, Tally]  # The main one first.
    categories: dict[str, Tally] = {}
    grouping: float | None = None

    @property
    def main(self) -> Tally:
        return next(iter(self.measures.values()))


def assess(run: Run, standard: Standard) -> Assessment:
    last_key, sample = standard.samples.get(run.pk, ("", 0))
    with timezone.override(run.time_zone):
        assessment = (_news if is_news(run) else _tweets)(run, standard, last_key)
    if assessment.main.rests_on_sample(sample):
        # Whether a sampled tuple repeats another depends on tuples outside the sample, so strict has no estimate.
        measures = [tally for name, tally in assessment.measures.items() if name != STRICT]
        for tally in [*measures, *assessment.categories.values()]:
            tally.estimated = True
    return assessment


def _seen(run: Run, document: str) -> Q:
    """Whether the run read the document at that path."""
    days = {"gte": run.since, "lte": run.until}
    tests = {f"{document}__published_at__date__{test}": day for test, day in days.items() if day}
    return Q(**{f"{document}__lte": run.last_document}, **tests)


def _tweets(run: Run, standard: Standard, last_key: str) -> Assessment:
    matcher = tweets.Matcher(standard.golds.values(), complete=0 < run.last_document <= standard.complete_until)
    votes = _votes(run, standard)
    names = matcher.names | standard.judged_names
    named = _events_by_name(run.pk, run.job.created_at) if names else {}
    relevant = {*votes, *(pk for name in names for pk in named.get(name[:NAME_LENGTH], ()))}
    tuples = candidates(run, relevant, last_key)
    pairs = [matcher.assess(one, votes.get(one.id, {}), standard.rulings.on(one.claim)) for one in tuples]
    whole = [outcome for _, outcome in pairs]
    outcomes = {WITH_KEYWORDS: whole, WITHOUT_KEYWORDS: [pair[0] for pair in pairs], STRICT: [*tweets.strictly(whole)]}
    counts = (
        run.corpus.supports.exclude(gold=None).values_list("gold").annotate(seen=Count("pk", _seen(run, "document")))
    )
    supporters = dict(counts)
    wanted = {pk for pk, gold in standard.golds.items() if gold.core and supporters.get(pk, _is_within(gold, run))}
    rest = Result.WRONG if matcher.complete else Result.UNJUDGED
    return Assessment(
        {name: Tally(each, wanted, run.event_count, rest, matches_all=False) for name, each in outcomes.items()},
        grouping=tweets.grouping(
            [(one.size, votes[one.id]) for one in tuples if one.id in votes],
            {pk: count for pk, count in supporters.items() if pk in wanted},
        ),
    )


@lru_cache(RUNS_IN_MEMORY)
def _events_by_name(run_id: int, launched: datetime.datetime) -> dict[str, list[int]]:
    """Events never change. `launched` tells the run from another that has its id once a backup is restored."""
    query = """SELECT coalesce(nullif(entity, ''), location), array_agg(id) FROM extraction_event
               WHERE run_id = %s GROUP BY 1"""
    named: dict[str, list[int]] = defaultdict(list)
    for name, ids in bulk.select(query, [run_id]):
        for form in name_forms(name) or [""]:
            named[form[:NAME_LENGTH]] += ids
    return dict(named)


def _votes(run: Run, standard: Standard) -> dict[int, tweets.Votes]:
    query = """SELECT event_id, gold_id, count(*) FROM annotation_support support
               JOIN extraction_mention mention ON mention.document_id = support.document_id
               WHERE corpus_id = %s AND run_id = %s GROUP BY 1, 2 ORDER BY min(position), 2"""
    votes: dict[int, dict[int | None, int]] = defaultdict(dict)
    for event, gold, count in bulk.select(query, [run.corpus_id, run.pk]):
        if gold is None or gold in standard.golds:
            votes[event][gold] = count
    return dict(votes)


def _is_within(gold: Gold, run: Run) -> bool:
    return not gold.dates or any((run.since or day) <= day <= (run.until or day) for day in gold.dates)


def _news(run: Run, standard: Standard, last_key: str) -> Assessment:
    seen = set(run.corpus.labellings.filter(_seen(run, "article")).values_list("article", flat=True))
    by_article = defaultdict(list)
    for one in candidates(run, _triples_to_score(run, seen, standard.judged_sentences), last_key):
        by_article[one.claim.article or 0].append(one)
    _add_sentences({pk: triples for pk, triples in by_article.items() if pk in standard.articles})
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    wanted: dict[str, set[int]] = defaultdict(set)
    sizes = Counter(dict(Selection(run, {}).facet("category", run.event_count)) if seen or by_article else {})
    for pk in seen | by_article.keys():
        article, triples = standard.articles.get(pk) or news.Article(), by_article.get(pk, [])
        category = article.category or (triples[0].category if triples else "")
        outcomes[category] += news.assess(article, triples, standard.rulings)
        wanted[category].update(article.wanted() if pk in seen else ())
        if triples:  # A gold file may give a category to an article that has none.
            sizes.update({category: len(triples)})
            sizes.subtract({triples[0].category: len(triples)})
    everything = [outcome for each in outcomes.values() for outcome in each]
    return Assessment(
        {ALL: Tally(everything, set().union(*wanted.values()), run.event_count)},
        {name: Tally(outcomes[name], wanted[name], sizes[name]) for name in sorted(outcomes) if name},
    )


def _triples_to_score(run: Run, articles: Iterable[int], sentences: Iterable[tuple[int, int]]) -> set[int]:
    places: Sequence[tuple[int, int]] = [*sentences, *((article, -1) for article in articles)]
    query = f"""SELECT event_id FROM unnest(%b::bigint[], %b::int[]) place (article, start)
                JOIN extraction_mention ON document_id = article
                WHERE run_id = %s AND start IN (-1, {SENTENCE_START})"""
    return {row[0] for row in bulk.select(query, [[pk for pk, _ in places], [at for _, at in places], run.pk])}


def _add_sentences(by_article: dict[int, list[Candidate]]) -> None:
    for pk, text in bulk.select("SELECT id, text FROM corpora_document WHERE id = ANY(%b::bigint[])", [[*by_article]]):
        for triple in by_article[pk]:
            triple.sentence = text[triple.claim.offset : triple.end]
