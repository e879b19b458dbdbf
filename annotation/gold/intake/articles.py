"""Taking in gold triples, and which parts of their articles are labelled."""

from collections.abc import Sequence

from annotation.gold.content import require_sentence
from annotation.gold.intake.documents import documents_named
from annotation.gold.intake.events import Intake
from annotation.gold.intake.labels import sentence_label, whole_label
from annotation.gold.reading import NOTHING, WHOLE, ArticleDraft
from annotation.models import GoldImport, Labelling
from annotation.models.signed import signature
from corpora.models import Document
from corpora.readers.files import naming


def take_articles(intake: Intake, drafts: Sequence[ArticleDraft]) -> None:
    corpus, record = intake.corpus, intake.record
    ids = documents_named(intake, [draft.id for draft in drafts], "article")
    articles = corpus.documents.only("corpus", "text", "category").in_bulk([pk for pks in ids.values() for pk in pks])
    labellings = {labelling.article_id: labelling for labelling in corpus.labellings.all()}
    labelled, unfinished = set(), set()
    for draft in (draft for draft in drafts if draft.id in ids):
        article = _holder(draft, [articles[pk] for pk in ids[draft.id]])
        with naming(draft.place):
            for sentence in draft.sentences:
                require_sentence(article.text, sentence)
        for event in draft.events:
            intake.take(event, article.pk)
        if draft.labelled == NOTHING:
            continue
        new = Labelling(corpus=corpus, article=article, category=article.category, **signature(record.author))
        labelling = labellings.setdefault(article.pk, new)
        _extend(labelling, draft, record)
        labelled.add(article.pk)
        if draft.labelled == WHOLE and not labelling.whole:
            unfinished.add(article.pk)
    _store([labellings[pk] for pk in labelled])
    record.labelled = len(labelled)
    if unfinished:
        intake.note(f"{len(unfinished):,} articles were marked here as not finished, and stay so")


def _holder(draft: ArticleDraft, articles: Sequence[Document]) -> Document:
    """Two texts may share an id; the sentences tell which is meant."""
    return max(articles, key=lambda article: sum(sentence in article.text for sentence in draft.sentences))


def _extend(labelling: Labelling, draft: ArticleDraft, record: GoldImport) -> None:
    labelling.category = labelling.category or draft.category
    if draft.labelled == WHOLE:
        record.labels.append(whole_label(labelling.article_id))
        if not (labelling.whole or labelling.by_person):
            labelling.whole = True
            record.labels_added.append(record.labels[-1])
    for sentence in draft.sentences:
        record.labels.append(sentence_label(labelling.article_id, sentence))
        if sentence not in labelling.sentences:
            labelling.sentences.append(sentence)
            record.labels_added.append(record.labels[-1])


def _store(labellings: Sequence[Labelling]) -> None:
    for labelling in labellings:
        labelling.pk = None  # So that new and old ones go in one statement, matched by their article.
    fields = ["whole", "sentences", "category"]
    Labelling.objects.bulk_create(labellings, update_conflicts=True, unique_fields=["article"], update_fields=fields)
