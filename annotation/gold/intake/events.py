"""The gold events of a corpus while one import works on them. Nothing is stored until `store`."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass, field

from annotation.gold.content import Content, content_of, content_then, fill, posts_then, revision
from annotation.gold.intake.sameness import is_same_happening, share_most_posts, wordings
from annotation.gold.reading import Draft
from annotation.models import GoldEvent, GoldImport, Revision, Support
from annotation.models.gold import CONTENT
from corpora.readers.files import naming
from eventsite import bulk

Name = str | int  # An event's id in its file, or a triple's article.


@dataclass(eq=False)
class Known:
    """A gold event, with what its past means for an import."""

    gold: GoldEvent
    posts: set[int] = field(default_factory=set)
    as_imported: list[Content] = field(default_factory=list)  # Kept only once a person has changed it.
    is_edited: bool = False  # By a person, whose word an import never undoes.
    earlier_posts: set[int] = field(default_factory=set)  # Any of these that it lacks, a person has dropped.

    # What this import finds:
    is_listed: bool = False
    is_changed: bool = False
    is_contested: bool = False  # The file says otherwise than the person who changed it.
    new_posts: set[int] = field(default_factory=set)

    @property
    def is_new(self) -> bool:
        return self.gold.pk is None

    def add_posts(self, posts: set[int]) -> None:
        self.is_listed = True
        lacking = posts - self.posts
        welcome = set() if self.gold.removed else lacking - self.earlier_posts
        self.is_contested |= welcome != lacking
        if welcome:
            self.posts |= welcome
            self.new_posts |= welcome
            self.is_changed, self.gold.documents_deleted = True, False


class Intake:
    def __init__(self, record: GoldImport, model_labelled: bool) -> None:
        """The caller holds the lock on the corpus's gold."""
        self.record, self.corpus, self.model_labelled = record, record.corpus, model_labelled
        self.events: list[Known] = []
        self.named: dict[Name, list[Known]] = defaultdict(list)
        self._by_wordings: dict[tuple[Name, Hashable], Known] = {}
        self._clashing_ids: list[str] = []
        for known in _stored_events(record):
            self._remember(known)

    def take(self, draft: Draft, article: int | None = None, posts: Collection[int] = ()) -> Known:
        """The gold event that the draft is, or now becomes."""
        incoming = GoldEvent(corpus=self.corpus, label=draft.label, article_id=article)
        incoming.model_labelled = draft.model_labelled or self.model_labelled
        incoming.core_by_labels = article is None and "core" not in draft.content
        with naming(draft.place):
            fill(incoming, draft.content)
        known = self._recognise(incoming, posts)
        if known:
            self._update(known, incoming)
        else:
            if draft.label and self.named[draft.label]:
                self._clashing_ids.append(draft.label)
            known = self._remember(Known(incoming))
        known.add_posts(set(posts))
        return known

    def note(self, text: str, examples: Sequence[str] = ()) -> None:
        self.record.notes.append(f"{text} (such as “{examples[0][:40]}”)." if examples else f"{text}.")

    def store(self) -> None:
        """Write what has changed, with the record of the import. One that changed nothing leaves no record."""
        record = self.record
        new = [known for known in self.events if known.is_new]
        changed = [known for known in self.events if known.is_changed and not known.is_new]
        record.added, record.updated = len(new), len(changed)
        self._report_on_the_rest()
        if not (new or changed or record.labels_added or record.complete_before is not None):
            return
        GoldEvent.objects.bulk_create(known.gold for known in new)
        for known in changed:
            known.gold.version += 1
        fields = [*CONTENT, "model_labelled", "core_by_labels", "documents_deleted", "version"]
        GoldEvent.objects.bulk_update([known.gold for known in changed], fields, batch_size=200)
        record.events = [known.gold.pk for known in self.events if known.is_listed]
        record.save()

        supports = [(self.corpus.pk, known.gold.pk, post) for known in self.events for post in known.new_posts]
        bulk.copy_rows(Support, ["corpus", "gold", "document"], supports)
        bulk.analyse(Support, "corpus_id", "gold_id", "document_id")
        revisions = [revision(one.gold, record.author, Revision.Action.IMPORTED, one.posts) for one in new + changed]
        for made in revisions:
            made.source = record
        Revision.objects.bulk_create(revisions)

    def _remember(self, known: Known) -> Known:
        gold = known.gold
        names: list[Name] = [gold.article_id or gold.label]
        if not (gold.article_id or known.is_new):
            names.append(gold.spare_label)
        self.events.append(known)
        for name in names:
            self.named[name].append(known)
            for content in [content_of(gold), *known.as_imported]:
                self._by_wordings.setdefault((name, wordings(content)), known)
        return known

    def _recognise(self, incoming: GoldEvent, posts: Collection[int]) -> Known | None:
        content = content_of(incoming)
        if exact := self._by_wordings.get((incoming.article_id or incoming.label, wordings(content))):
            return exact
        namesakes = self.named[incoming.label] if incoming.label else []
        for known in (known for known in reversed(namesakes) if not known.is_listed):
            has_same_posts = share_most_posts(posts, known.posts | known.earlier_posts)
            versions = [content_of(known.gold), *known.as_imported]
            if any(is_same_happening(content, version, has_same_posts) for version in versions):
                return known
        return None

    def _update(self, known: Known, incoming: GoldEvent) -> None:
        gold = known.gold
        if incoming.core_by_labels and gold.core_by_labels:
            incoming.core = gold.core  # The labels have the say, further on.
        differs = content_of(incoming) != content_of(gold)
        if known.is_edited:
            known.is_contested |= differs or gold.removed
        elif differs and not known.is_listed:
            fill(gold, content_of(incoming))
            gold.model_labelled, gold.core_by_labels = incoming.model_labelled, incoming.core_by_labels
            known.is_changed = True

    def _report_on_the_rest(self) -> None:
        untouched = [known for known in self.events if known.is_listed and not (known.is_new or known.is_changed)]
        self.record.unchanged = sum(not known.is_contested for known in untouched)
        if contested := sum(known.is_contested for known in self.events):
            self.note(f"{contested:,} events were changed here by people, and stay as they left them")
        if clashing := self._clashing_ids:
            self.note(f"Events with the id of a different one, added beside it: {len(clashing):,}", clashing)


def _stored_events(record: GoldImport) -> list[Known]:
    """Those in use come first. The ones that went when an import was undone are left out, as if never imported."""
    corpus = record.corpus
    standing = Revision.objects.filter(gold__corpus=corpus).standing()
    edited = standing.exclude(action=Revision.Action.IMPORTED).values("gold")
    golds = corpus.gold_events.filter(removed=False) | corpus.gold_events.filter(pk__in=edited)
    events = {gold.pk: Known(gold) for gold in golds.order_by("removed", "pk")}
    for gold, post in corpus.supports.exclude(gold=None).values_list("gold", "document"):
        if gold in events:
            events[gold].posts.add(post)
    for past in standing.filter(gold__in=edited):
        known = events[past.gold_id]
        known.is_edited = True
        known.earlier_posts |= posts_then(past)
        if past.action == Revision.Action.IMPORTED:
            known.as_imported.append(content_then(known.gold, past))
    return list(events.values())
