"""Assessing a run of triples. Only those of labelled articles and judged sentences are read."""

from collections import Counter, defaultdict

from annotation.arithmetic import news
from annotation.arithmetic.figures import Measure
from annotation.arithmetic.outcomes import Candidate, Outcome
from annotation.candidates import ANYWHERE, candidates, triples_in
from annotation.scoring.assessment import ALL, Assessment, read_by
from annotation.scoring.standard import Standard
from eventsite import bulk
from extraction.exploring.selection import Selection
from extraction.models import Run


def assess_triples(run: Run, standard: Standard) -> Assessment:
    labelled = set(run.corpus.labellings.counted().filter(read_by(run, "article")).values_list("article", flat=True))
    relevant = triples_in(run, [*standard.judged_sentences, *((article, ANYWHERE) for article in labelled)])
    by_article = defaultdict(list)
    for one in candidates(run, relevant, standard.samples.get(run.pk, "")):
        by_article[one.claim.article or 0].append(one)
    _add_sentences({pk: triples for pk, triples in by_article.items() if pk in standard.articles})

    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    wanted: dict[str, set[int]] = defaultdict(set)
    sizes = Counter(dict(Selection(run, {}).facet("category", run.event_count)) if labelled or by_article else {})
    for pk in labelled | by_article.keys():
        article, triples = standard.articles.get(pk) or news.Article(), by_article.get(pk, [])
        category = article.category or (triples[0].category if triples else "")
        outcomes[category] += news.assess(article, triples, standard.rulings)
        wanted[category].update(article.wanted() if pk in labelled else ())
        if triples:  # A gold file may give a category to an article that has none.
            sizes.update({category: len(triples)})
            sizes.subtract({triples[0].category: len(triples)})

    everything = [outcome for each in outcomes.values() for outcome in each]
    assessment = Assessment(
        {ALL: Measure(everything, set().union(*wanted.values()), run.event_count)},
        {name: Measure(outcomes[name], wanted[name], sizes[name]) for name in sorted(outcomes) if name},
    )
    assessment.estimate_if_sampled()
    assessment.curve = assessment.main.curve()
    return assessment


def _add_sentences(by_article: dict[int, list[Candidate]]) -> None:
    for pk, text in bulk.select("SELECT id, text FROM corpora_document WHERE id = ANY(%b::bigint[])", [[*by_article]]):
        for triple in by_article[pk]:
            triple.sentence = text[triple.claim.offset : triple.end]
