"""Taking in gold events of posts, and labels that say which post reports which."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from annotation.gold.content import content_of
from annotation.gold.intake.documents import documents_named
from annotation.gold.intake.events import Intake
from annotation.gold.intake.labels import noise_label
from annotation.gold.intake.sameness import is_same_happening
from annotation.gold.reading import NO_EVENT, Draft, as_typed
from annotation.models import GoldEvent, Support
from annotation.models.gold import LISTS
from eventsite import bulk
from eventsite.errors import Refusal

NEARLY_ALL = 0.95  # Labels for this share of the posts are taken to list every event among them.


def take_posts(intake: Intake, drafts: Sequence[Draft]) -> None:
    ids = documents_named(intake, [name for draft in drafts for name in draft.documents], "tweet")

    def posts_of(names: Iterable[str]) -> set[int]:
        return {post for name in names for post in ids.get(name, ())}

    events = _joined([draft for draft in drafts if draft.content])
    other_labels = _hand_labels_to(events, [draft for draft in drafts if not draft.content])
    for event in events:
        intake.take(event, posts=posts_of(event.documents))
    noise = _label_stored_events(intake, {label: posts_of(names) for label, names in other_labels.items()})

    intake.record.labelled = len(posts_of(ids))
    in_events = {post for known in intake.events if not known.gold.removed for post in known.posts}
    all_noise = _store_noise(intake, noise, in_events)
    coverage = len(in_events | all_noise) / max(intake.corpus.document_count, 1)
    _decide_which_are_core(intake, labels_cover_corpus=bool(ids) and coverage >= NEARLY_ALL)


def _joined(drafts: Sequence[Draft]) -> list[Draft]:
    """Rows of one table with one id are one event, with the wordings of them all. In two tables, they may not be."""
    events: list[Draft] = []
    by_label: dict[str, list[Draft]] = defaultdict(list)
    for draft in drafts:
        first = next((event for event in by_label[draft.label] if _belong_together(event, draft)), None)
        if first:
            first.documents += draft.documents
            for name in LISTS:
                first.content[name] = [*first.content.get(name, ()), *draft.content.get(name, ())]
            continue
        events.append(draft)
        if draft.label:
            by_label[draft.label].append(draft)
    return events


def _belong_together(one: Draft, other: Draft) -> bool:
    if one.table == other.table:
        return True
    return is_same_happening(content_of(GoldEvent(**other.content)), content_of(GoldEvent(**one.content)))


def _hand_labels_to(events: Sequence[Draft], labels: Sequence[Draft]) -> dict[str, list[str]]:
    """Give each event the posts that labels name for it. What is left is the posts of every other id."""
    by_label = defaultdict(list)
    for event in events:
        by_label[as_typed(event.label)].append(event)
    left: dict[str, list[str]] = defaultdict(list)
    for label in labels:
        meant = by_label.get(as_typed(label.label), [])
        if len(meant) > 1:
            meant = [event for event in meant if event.table == label.table]
            if not meant:
                raise Refusal(
                    f"{label.place}: two files give different events the id “{label.label[:40]}”. "
                    "Import each of them on its own, with its labels."
                )
        if meant:
            meant[0].documents += label.documents
        else:
            left[label.label] += label.documents
    return left


def _label_stored_events(intake: Intake, labels: Mapping[str, set[int]]) -> set[int]:
    """Give posts to the events of earlier imports. Those that are left are about no event."""
    noise = set(labels.get(NO_EVENT, ()))
    unknown = []
    for label in sorted(labels.keys() - {NO_EVENT}):
        posts = labels[label]
        namesakes = intake.named.get(label) or intake.named.get(as_typed(label))
        if not namesakes:
            unknown.append(label)
            noise |= posts
            continue
        # Of several events with this id, it is the one that has these posts already, or else the latest.
        meant = max(namesakes, key=lambda known: (len(posts & (known.posts | known.earlier_posts)), known.gold.pk))
        meant.add_posts(posts)
    if unknown and not any(known.is_listed for known in intake.events):
        raise Refusal(f"No gold event has the id “{unknown[0][:40]}”. Import the events before, or with, their labels.")
    if unknown:
        intake.note(f"Labels name {len(unknown):,} events that no file describes; their tweets count as noise", unknown)
    return noise


def _store_noise(intake: Intake, noise: set[int], in_events: set[int]) -> set[int]:
    """Label posts as being about no event, unless an event has them. Gives all that are so labelled."""
    corpus, record = intake.corpus, intake.record
    stored_noise = corpus.supports.filter(gold=None)
    before = set(stored_noise.values_list("document", flat=True))
    fresh = noise - before - in_events
    record.labels = [noise_label(post) for post in noise]
    record.labels_added = [noise_label(post) for post in fresh]
    record.noise_replaced = sorted(before & in_events)
    stored_noise.filter(document__in=record.noise_replaced).delete()
    bulk.copy_rows(Support, ["corpus", "document"], [(corpus.pk, post) for post in fresh])
    return before | fresh


def _decide_which_are_core(intake: Intake, labels_cover_corpus: bool) -> None:
    """One list of events often serves several corpora, and the labels say which of them happen in this one."""
    set_aside = 0
    for known in intake.events:
        gold = known.gold
        if known.is_edited or not gold.core_by_labels or gold.documents_deleted:
            continue
        is_absent = labels_cover_corpus and not known.posts
        if known.posts and not gold.core:
            gold.core = known.is_changed = True
        elif is_absent and gold.core:
            gold.core, known.is_changed = False, True
            set_aside += 1
    if set_aside:
        intake.note(f"No tweet is labelled with {set_aside:,} of the events, so they count as minor")
