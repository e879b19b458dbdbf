"""Gold files into a corpus, whole or not at all. Importing a file again adds nothing."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from msgspec import Struct

from annotation import protocol
from annotation.gold import reading
from annotation.gold.content import content_of, distinct, fill, require_sentence, revision, snapshot
from annotation.gold.reading import NO_EVENT, ArticleDraft, Draft
from annotation.models import GoldEvent, Labelling, Revision, Support
from annotation.models.gold import CONTENT, LISTS
from annotation.models.signed import signature
from corpora.models import Corpus, Document
from corpora.readers.files import naming
from eventsite import bulk, limits
from eventsite.errors import Refusal

ROUNDED = re.compile(r"\d[.,]?\d*e\+?\d+", re.IGNORECASE)
NEARLY_ALL = 0.95  # Labels for this share of the posts are taken to list every event among them.


class Report(Struct):
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    labelled: int = 0  # Tweets or articles.
    notes: list[str] = []

    def __str__(self) -> str:
        counts = f"Gold events: {self.added:,} added, {self.updated:,} updated, {self.unchanged:,} already there."
        return " ".join([counts, f"Labelled documents: {self.labelled:,}.", *self.notes])


@transaction.atomic
def import_gold(
    corpus: Corpus,
    user: User | None,
    files: reading.Files,
    *,
    model_labelled: bool = False,
    complete: bool | None = None,
) -> Report:
    """`complete` says that the gold then lists every event of the posts; by default a corpus's first gold does."""
    corpus.refresh_from_db()
    if corpus.kind == Corpus.Kind.ARTICLES:
        articles = reading.read_news_gold(files)
        return Importer(corpus, user, model_labelled).news(articles)
    drafts = reading.read_tweet_gold(files)
    importer = Importer(corpus, user, model_labelled)
    if complete is None:
        complete = is_unannotated(corpus)
    importer.tweets(drafts)
    if complete and corpus.document_count:
        protocol.change_protocol(corpus, gold_complete=True)
        importer.report.notes.append("The gold is marked as complete: a tuple that matches none of it counts as wrong.")
    return importer.report


def uploaded(files: Iterable[UploadedFile]) -> reading.Files:
    """Reads just enough of a file to tell that it is too large."""
    return ((file.name or "", file.read(limits.GOLD_BYTES + 1)) for file in files)


def is_unannotated(corpus: Corpus) -> bool:
    return not (corpus.gold_events.live().exists() or corpus.verdicts.exists())


class Importer:
    def __init__(self, corpus: Corpus, user: User | None, model_labelled: bool) -> None:
        protocol.lock(corpus)
        self.corpus, self.user, self.model_labelled = corpus, user, model_labelled
        self.report = Report()
        by_people = Revision.objects.filter(gold__corpus=corpus).exclude(action=Revision.Action.IMPORTED)
        self.edited = set(by_people.values_list("gold", flat=True))
        self.originals = dict(Revision.objects.filter(gold__in=self.edited, version=1).values_list("gold", "content"))
        self.known: dict[str | int, list[GoldEvent]] = defaultdict(list)  # By article or label.
        for gold in corpus.gold_events.order_by("pk"):
            for name in [gold.article_id] if gold.article_id else [gold.label, gold.spare_label]:
                self.known[name].append(gold)
        self.unsupported = set(corpus.gold_events.filter(article=None, supports=None).values_list("pk", flat=True))
        self.new: list[GoldEvent] = []
        self.changed: dict[int, GoldEvent] = {}
        self.kept = 0

    def tweets(self, drafts: Sequence[Draft]) -> None:
        ids = self._documents([name for draft in drafts for name in draft.documents], "tweet")
        placed = [(self._take(draft), draft) for draft in _joined(drafts)]
        named = {name: gold for name, golds in self.known.items() for gold in golds}
        named |= {draft.label: gold for gold, draft in placed}
        GoldEvent.objects.bulk_create(self.new)
        labels = [
            (named.get(draft.label) or named.get(reading.as_typed(draft.label)), draft)
            for draft in drafts
            if not draft.content
        ]
        unknown = sorted({draft.label for gold, draft in labels if gold is None} - {NO_EVENT})
        if unknown and not any(gold for gold, _ in [*placed, *labels]):
            raise Refusal(
                f"No gold event has the id “{unknown[0][:40]}”. Import the events before, or with, their labels."
            )
        if unknown:
            self._note(
                f"Labels name {len(unknown):,} events that no file describes; their tweets count as noise", unknown
            )
        pairs = {
            (gold.pk if gold else None, pk)
            for gold, draft in [*placed, *labels]
            for name in draft.documents
            for pk in ids.get(name, ())
        }
        self._support(pairs, {gold.pk: gold for golds in self.known.values() for gold in golds})

    def news(self, drafts: Sequence[ArticleDraft]) -> Report:
        ids = self._documents([draft.id for draft in drafts], "article")
        found = self.corpus.documents.only("corpus", "text", "category").in_bulk(
            [pk for pks in ids.values() for pk in pks]
        )
        labellings = {labelling.article_id: labelling for labelling in self.corpus.labellings.all()}
        touched = {}
        for draft in (draft for draft in drafts if draft.id in ids):
            article = _holder(draft, [found[pk] for pk in ids[draft.id]])
            with naming(draft.place):
                for sentence in draft.sentences:
                    require_sentence(article.text, sentence)
            for event in draft.events:
                self._take(event, article.pk)
            if draft.labelled != reading.NOTHING:
                new = Labelling(corpus=self.corpus, article=article, category=article.category, **signature(self.user))
                labelling = touched[article.pk] = labellings.setdefault(article.pk, new)
                labelling.whole |= draft.labelled == reading.WHOLE
                labelling.sentences = distinct([*labelling.sentences, *draft.sentences])
                labelling.category = labelling.category or draft.category
        for labelling in touched.values():
            labelling.pk = None
        fields = ["whole", "sentences", "category"]
        Labelling.objects.bulk_create(
            touched.values(), update_conflicts=True, unique_fields=["article"], update_fields=fields
        )
        GoldEvent.objects.bulk_create(self.new)
        self.report.labelled = len(touched)
        self._record({})
        return self.report

    def _documents(self, names: Collection[str], noun: str) -> dict[str, list[int]]:
        """The corpus's documents under each of the user's ids that it knows."""
        query = """SELECT external_id, array_agg(id ORDER BY id) FROM corpora_document
                   WHERE corpus_id = %s AND external_id = ANY(%s) GROUP BY 1"""
        typed = {name: reading.as_typed(name) for name in names}
        stored = dict(bulk.select(query, [self.corpus.pk, list({*typed, *typed.values()})]))
        ids = {name: found for name in typed if (found := stored.get(name) or stored.get(typed[name]))}
        missing = distinct(name for name in names if name not in ids)
        if rounded := next(filter(ROUNDED.fullmatch, missing), None):
            raise Refusal(f"A spreadsheet has rounded the {noun} id {rounded}. Save the ids as text.")
        if missing and not ids:
            raise Refusal(f"This corpus has none of the {noun}s named, such as “{missing[0][:40]}”. Import them first.")
        if missing:
            self._note(f"Left out: {len(missing):,} {noun}s that this corpus lacks", missing)
        return ids

    def _take(self, draft: Draft, article: int | None = None) -> GoldEvent:
        """The gold event that the draft is, or now becomes."""
        gold = GoldEvent(corpus=self.corpus, label=draft.label, article_id=article)
        gold.model_labelled = draft.model_labelled or self.model_labelled
        with naming(draft.place):
            fill(gold, draft.content)
        known = self.known[article or draft.label]
        earlier = next((other for other in known if _is_same(gold, other, self.originals.get(other.pk, {}))), None)
        if earlier and earlier.pk in self.unsupported:
            gold.core &= earlier.core  # It stays set aside until labels give it tweets.
        if earlier is None:
            known.append(gold)
            self.new.append(gold)
        elif earlier.pk in self.edited and (earlier.removed or not _says_the_same(gold, earlier)):
            self.kept += 1
        elif earlier.pk is None or _says_the_same(gold, earlier):
            self.report.unchanged += 1
        else:
            earlier.model_labelled = gold.model_labelled
            self.changed[earlier.pk] = fill(earlier, content_of(gold))
        return earlier or gold

    def _support(self, pairs: set[tuple[int | None, int]], golds: Mapping[int, GoldEvent]) -> None:
        stored = set(self.corpus.supports.values_list("gold", "document"))
        in_an_event = {document for gold, document in stored | pairs if gold}
        fresh = {
            (gold, document)
            for gold, document in pairs - stored
            if (not golds[gold].removed if gold else document not in in_an_event)
        }
        bulk.copy_rows(Support, ["corpus", "gold", "document"], ((self.corpus.pk, *pair) for pair in fresh))
        self.corpus.supports.filter(gold=None, document__in=[pk for pk in in_an_event if (None, pk) in stored]).delete()
        bulk.analyse(Support, "corpus_id", "gold_id", "document_id")
        supporters = defaultdict(list)
        for gold, document in stored | fresh:
            supporters[gold].append(document)
        self.changed |= {gold: golds[gold] for gold, _ in fresh if gold}
        for pk in self.unsupported.intersection(supporters) - self.edited:
            golds[pk].core = True
        self.report.labelled = len({document for _, document in pairs})
        if pairs and len({document for _, document in stored | pairs}) >= NEARLY_ALL * self.corpus.document_count:
            self._set_aside(gold for gold in golds.values() if gold.pk not in supporters and gold.pk not in self.edited)
        self._record(supporters)

    def _set_aside(self, golds: Iterable[GoldEvent]) -> None:
        """One list of events often serves several corpora, and the labels say which of them happen in this one."""
        absent = [gold for gold in golds if gold.core]
        for gold in absent:
            gold.core = False
            self.changed[gold.pk] = gold
        if absent:
            self.report.notes.append(
                f"No tweet is labelled with {len(absent):,} of the events, so they count as minor."
            )

    def _record(self, supporters: Mapping[int | None, list[int]]) -> None:
        for gold in self.new:
            self.changed.pop(gold.pk, None)
        for gold in self.changed.values():
            gold.version += 1
        rewritten = [*self.changed.values(), *(gold for gold in self.new if not gold.core and not gold.article_id)]
        GoldEvent.objects.bulk_update(rewritten, [*CONTENT, "model_labelled", "version"], batch_size=200)
        Revision.objects.bulk_create(
            revision(gold, self.user, Revision.Action.IMPORTED, supporters.get(gold.pk, ()))
            for gold in [*self.new, *self.changed.values()]
        )
        self.report.added, self.report.updated = len(self.new), len(self.changed)
        if self.kept:
            self.report.notes.append(f"{self.kept:,} events were changed here by people, and stay as they left them.")

    def _note(self, text: str, examples: Sequence[str]) -> None:
        self.report.notes.append(f"{text} (such as “{examples[0][:40]}”).")


def _joined(drafts: Iterable[Draft]) -> list[Draft]:
    """The drafts that describe events. Rows with one id are one event, with the wordings of them all."""
    joined: dict[str | int, Draft] = {}
    for number, draft in enumerate(draft for draft in drafts if draft.content):
        first = joined.setdefault(draft.label or number, draft)
        if first is not draft:
            first.documents += draft.documents
            for name in LISTS:
                first.content[name] = [*first.content.get(name, ()), *draft.content.get(name, ())]
    return list(joined.values())


def _holder(draft: ArticleDraft, articles: Sequence[Document]) -> Document:
    """Two texts may share an id; the sentences tell which is meant."""
    return max(articles, key=lambda article: sum(sentence in article.text for sentence in draft.sentences))


def _says_the_same(one: GoldEvent, other: GoldEvent) -> bool:
    return content_of(one) == content_of(other)


def _is_same(new: GoldEvent, known: GoldEvent, original: Mapping[str, Any]) -> bool:
    """Two files may both number their events from 1, so an id counts only together with a shared name."""
    if original and snapshot(new).items() <= original.items():
        return True  # A person has changed it since it was imported.
    if new.label:
        return not {*new.entities, *new.locations}.isdisjoint([*known.entities, *known.locations])
    return _says_the_same(new, known)
