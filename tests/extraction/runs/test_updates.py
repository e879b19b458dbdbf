import datetime
import random

import numpy as np
import pytest

from corpora.models import Dictionary
from corpora.services import change_corpus
from eventsite.jobs import services as jobs
from extraction.exploring.columns import NUMBERS, columns_of, gathered, joined
from extraction.lasting.current import current_run
from extraction.models import Run
from extraction.runs.services import delete_run, launch_update
from extraction.updating.keeping_up import delete_superseded_updates, launch_due_updates
from tests.extraction.runs.running import by_entity, corpus_with, finished, run_on
from tests.factories import make_documents

START = datetime.datetime(2024, 5, 6, tzinfo=datetime.UTC)
TRIPLES = {"settings": {"triples": True}}


def hourly(texts, first=0):
    times = (START + datetime.timedelta(hours=hour) for hour in range(first, first + len(texts)))
    return [{"text": text, "time": time.isoformat()} for text, time in zip(texts, times, strict=True)]


def updated(corpus):
    run = finished(launch_update(corpus, None))
    assert run.job.error == ""
    return run


def told(run):
    """All that a run says, but for its ranks' numbers and the order of its evidence."""
    events = {event.rank: event for event in run.events.order_by("rank")}
    assert list(events) == list(range(1, run.event_count + 1))
    assert len({event.key for event in events.values()}) == len(events)
    packed, stored = columns_of(run), joined([gathered(run, [event.pk for event in events.values()])])
    assert all(np.array_equal(getattr(packed, name), getattr(stored, name)) for name in NUMBERS)
    assert [packed.words[code] for code in packed.texts["change"][:, 0]] == [one.change for one in events.values()]
    rows = []
    for event in events.values():
        documents = sorted(event.mentions.values_list("document", flat=True))
        assert sorted(event.mentions.values_list("position", flat=True)) == list(range(len(documents)))
        parent = event.parent and events[event.parent].entity
        rows.append((event.entity, documents, event.size, parent, events[event.story].entity, event.key))
    return sorted(rows)


OLD = ["ash", "ash", "win", "fire", "fire/roof", "win", "zoo", "fire", "fire/roof", "flood", "flood"]


def test_an_update_reads_a_window_and_ends_with_the_events_of_a_full_run():
    corpus = corpus_with(*hourly(OLD))
    first = run_on(corpus)
    make_documents(corpus, hourly(["fire/roof", "fire/arrest", "flood", "bridge"], len(OLD)))
    update = updated(corpus)
    assert (update.continues, update.document_count, current_run(corpus.pk)) == (first.pk, 15, update)
    assert "This update read 4 added documents and 4 older ones near them." in update.facts["notes"]
    assert by_entity(update, "change") == {
        **dict.fromkeys(["ash", "win", "zoo"], ""),
        **dict.fromkeys(["fire", "fire/roof", "flood"], "grown"),
        **dict.fromkeys(["bridge", "fire/arrest"], "new"),
    }
    assert list(update.events.order_by("rank").values_list("entity", flat=True)[:3]) == ["ash", "bridge", "fire"]
    assert told(update) == told(run_on(corpus))


def test_added_articles_join_older_stories():
    corpus = corpus_with(*hourly(OLD), kind="articles")
    run_on(corpus, **TRIPLES)
    make_documents(corpus, hourly(["fire", "bridge", "bridge"], len(OLD)))
    update = updated(corpus)
    marked = update.events.exclude(change="").order_by("rank").values_list("entity", "change", "size")
    assert update.continues
    assert list(marked) == [("bridge", "new", 2), ("bridge", "new", 2), ("fire", "grown", 3)]
    assert told(update) == told(run_on(corpus, **TRIPLES))


@pytest.mark.parametrize("kind", ["tweets", "articles"])
@pytest.mark.parametrize("seed", range(3))
def test_update_after_update_loses_no_document_and_marks_only_what_was_added(kind, seed):
    chance, words = random.Random(seed), ["ash", "ash/one", "ash/two", "bay", "bay/one", "cod"]
    corpus = corpus_with(*hourly(chance.choices(words, k=10)), kind=kind)
    run_on(corpus, settings={"triples": kind == "articles"})
    for turn in range(4):
        added = make_documents(corpus, hourly(chance.choices(words, k=3), chance.choice([10 + 3 * turn, 2])))
        update, added_ids = updated(corpus), {document.pk for document in added}
        rows = told(update)
        assert update.continues
        assert sum(len(documents) for _, documents, _, parent, *_ in rows if not parent) == corpus.document_count
        marked = set(update.events.exclude(change="").values_list("key", flat=True))
        assert marked == {key for _, documents, *_, key in rows if added_ids & set(documents)}


def test_an_update_with_nothing_added_carries_all_over_and_marks_nothing():
    corpus = corpus_with(*hourly(OLD))
    run_on(corpus)
    make_documents(corpus, hourly(["bridge"], len(OLD)))
    first, second = updated(corpus), updated(corpus)
    assert (second.continues, told(second)) == (first.pk, told(first))
    assert set(by_entity(second, "change").values()) == {""}


@pytest.mark.parametrize("changed", ["dictionary", "time zone"])
def test_an_update_reads_everything_when_the_older_events_would_come_out_otherwise(changed):
    corpus = corpus_with(*hourly(OLD))
    run_on(corpus)
    make_documents(corpus, hourly(["bridge"], len(OLD)))
    if changed == "dictionary":
        Dictionary.objects.create(corpus=corpus, kind="blocked").entries.create(text="fire")
    else:
        change_corpus(corpus, time_zone="Asia/Shanghai")
    assert updated(corpus).continues is None


def test_an_update_fails_rather_than_lose_events_when_the_run_that_it_continues_is_deleted():
    corpus = corpus_with(*hourly(OLD))
    first = run_on(corpus)
    make_documents(corpus, hourly(["bridge"], len(OLD)))
    update = launch_update(corpus, None)
    delete_run(first)
    assert "has been deleted" in finished(update).job.error


def test_several_arrivals_are_followed_by_one_update_and_only_in_a_corpus_that_asks():
    kept, other = corpus_with("fire", keep_up_to_date=True), corpus_with("fire")
    make_documents(kept, ["win"])
    launch_due_updates()
    make_documents(kept, ["flood"])
    make_documents(kept, ["zoo"])
    for _ in range(3):
        launch_due_updates()
        finished(kept.runs.latest("pk"))
    assert list(kept.runs.order_by("pk").values_list("document_count", flat=True)) == [2, 4]
    assert not other.runs.exists()


def test_a_cancelled_update_waits_for_the_next_arrival():
    corpus = corpus_with("fire", keep_up_to_date=True)
    launch_due_updates()
    jobs.cancel(corpus.runs.get().job)
    launch_due_updates()
    assert corpus.runs.count() == 1
    make_documents(corpus, ["win"])
    launch_due_updates()
    assert corpus.runs.count() == 2


def test_superseded_updates_go_and_people_s_own_runs_stay():
    corpus = corpus_with("fire")
    own, updates = run_on(corpus), []
    for word in ("a", "b", "c", "d"):
        make_documents(corpus, [word])
        updates.append(updated(corpus))
    delete_superseded_updates()
    assert list(Run.objects.order_by("pk")) == [own, *updates[-2:]]
