import datetime

import pytest

from corpora.models import Dictionary, Entry
from corpora.services import change_corpus, delete_corpus
from eventsite.errors import Refusal
from eventsite.jobs import services as jobs
from eventsite.jobs.steps import do_next
from extraction.models import CachedText, Event, Handover, Mention, Run
from extraction.pipeline import workspace
from extraction.runs.services import delete_run, launch_run
from tests.extraction.runs.running import by_entity, corpus_with, finished, run_on
from tests.factories import make_corpus, make_documents


def test_findings_are_stored_with_the_most_telling_document_first():
    run = run_on(corpus_with({"id": "1", "text": "fire a"}, {"id": "2", "text": "fire b", "category": "city"}, "win"))
    fire = run.events.get(rank=1)
    assert (run.document_count, run.event_count, run.story_count) == (3, 2, 2)
    assert (fire.entity, fire.size, fire.category, fire.change) == ("fire", 2, "city", "")
    assert [(m.document.text, m.spans) for m in fire.mentions.order_by("position")] == [
        ("fire b", [0, 0, 4]),
        ("fire a", [0, 0, 4]),
    ]
    assert (run.facts["skipped"], run.facts["notes"]) == ({"in shards": 2}, ["Noted."])
    assert set(Handover.objects.values_list("stage", flat=True)) == {1}


def test_documents_come_by_time_and_id_on_the_corpus_clock_with_the_undated_last():
    late, early = "2024-05-06T20:00:00Z", "2024-05-06T01:00:00Z"
    rows = [{"id": "0", "text": "undated"}, {"id": "2", "text": "b", "time": late}]
    rows += [{"id": "1", "text": "a", "time": late}, {"id": "3", "text": "first", "time": early}]
    facts = run_on(corpus_with(*rows, time_zone="Asia/Shanghai")).facts
    assert facts["shard 0"] == [["first", "2024-05-06T09:00:00"], ["a", "2024-05-07T04:00:00"]]
    assert facts["shard 1"] == [["b", "2024-05-07T04:00:00"], ["undated", "NaT"]]


def test_a_date_range_takes_whole_days_of_the_corpus_clock():
    times = {"before": "05T15:59", "first": "05T16:00", "last": "06T15:59", "after": "06T16:00"}
    rows = [{"text": text, "time": f"2024-05-{time}:00Z"} for text, time in times.items()]
    corpus, day = corpus_with(*rows, "undated", time_zone="Asia/Shanghai"), datetime.date(2024, 5, 6)
    assert set(by_entity(run_on(corpus, since=day, until=day), "rank")) == {"first", "last"}
    with pytest.raises(Refusal, match="No document is dated within"):
        run_on(corpus, since=datetime.date(2030, 1, 1))


def test_a_run_sees_documents_and_dictionaries_as_they_stood_at_launch():
    corpus = corpus_with("fire")
    names = Dictionary.objects.create(corpus=corpus, kind="names")
    Entry.objects.bulk_create([Entry(dictionary=names, text="Kept"), Entry(dictionary=names, text="X", removed=True)])
    run = launch_run(corpus, None, "other", {"seed": "7"})
    make_documents(corpus, ["late"])
    names.delete()
    run = finished(run)
    assert (by_entity(run, "keywords"), run.facts["terms"]) == ({"fire": ["occurred"]}, ["Kept"])
    assert run.settings == {"seed": 7, "keyword": "occurred", "triples": False}
    assert set(run.versions) == {"eventsite", "numpy"}
    assert len(run.model_hashes["extraction/places/places.msgpack.gz"]) == 64


@pytest.mark.parametrize("given", [[{"title": "b", "text": "body"}, {"title": "a", "text": "body"}], ["b", "a"]])
def test_more_headlines_are_another_corpus_s_titles_or_else_its_texts(given):
    run = run_on(corpus_with("fire", kind="articles"), titles=corpus_with(*given, kind="articles"))
    assert run.facts["headlines"] == ["a", "b"]


@pytest.mark.parametrize(
    ("preset", "settings", "message"),
    [
        ("best", {}, "no preset “best”. Choose one of: default, other"),
        ("default", {"speed": 1}, "no setting “speed”"),
        ("default", {"seed": -1}, "The setting “seed” is wrong"),
    ],
)
def test_wrong_settings_are_refused_by_name(preset, settings, message):
    with pytest.raises(Refusal, match=message):
        launch_run(corpus_with("fire"), None, preset, settings)


def test_an_empty_corpus_is_refused():
    with pytest.raises(Refusal, match="no documents yet"):
        launch_run(make_corpus(), None)


def test_each_distinct_text_is_worked_on_once(texts_computed):
    corpus = corpus_with("fire a", "fire a", "win")
    run_on(corpus)
    make_documents(corpus, ["flood"])
    assert by_entity(run_on(corpus), "size") == {"fire": 2, "flood": 1, "win": 1}
    assert sorted(texts_computed) == ["fire a", "flood", "win"]


def shards_noted_anew(run):
    do_next()
    run.job.refresh_from_db()
    return run.job.steps.count() if run.job.stage_name == "Noting" else 0


def test_a_rerun_takes_over_the_pre_processing_and_only_the_last_run_keeps_it():
    corpus = corpus_with("fire a", "fire b", "win")
    first, second = run_on(corpus), launch_run(corpus, None, "other")
    assert shards_noted_anew(second) == 0
    second = finished(second)
    assert (by_entity(second, "size"), second.facts) == (by_entity(first, "size"), first.facts)
    assert set(Handover.objects.values_list("run", flat=True)) == {second.pk}


@pytest.mark.parametrize("changed", ["documents", "dictionary", "time zone", "setting"])
def test_pre_processing_is_done_anew_when_any_of_its_input_has_changed(changed):
    corpus = corpus_with({"text": "fire", "time": "2024-05-06T00:00Z"})
    run_on(corpus)
    if changed == "documents":
        make_documents(corpus, ["win"])
    elif changed == "dictionary":
        Dictionary.objects.create(corpus=corpus, kind="blocked").entries.create(text="fire")
    elif changed == "time zone":
        change_corpus(corpus, time_zone="Asia/Shanghai")
    assert shards_noted_anew(launch_run(corpus, None, settings={"seed": int(changed == "setting")})) == 1


def test_nothing_of_a_deleted_corpus_stays_behind():
    corpus = corpus_with("fire")
    run_on(corpus)
    delete_corpus(corpus, corpus.name)
    assert [model.objects.count() for model in (Run, Event, Mention, CachedText, Handover)] == [0] * 5


def test_keys_do_not_depend_on_the_order_of_the_file():
    rows = [{"id": "1", "text": "fire"}, {"id": "2", "text": "win"}]
    assert by_entity(run_on(corpus_with(*rows)), "key") == by_entity(run_on(corpus_with(*reversed(rows))), "key")


@pytest.mark.parametrize("steps_done", range(6))
def test_a_run_cancelled_at_any_step_leaves_no_events(steps_done, monkeypatch):
    monkeypatch.setattr(workspace, "BATCH_ROWS", 1)
    run = launch_run(corpus_with("fire", "flood", "win"), None)
    assert all(do_next() for _ in range(steps_done))
    jobs.cancel(run.job)
    assert run.job.state == "cancelled"
    assert [model.objects.count() for model in (Event, Mention, Handover)] == [0, 0, 0]


def test_a_run_still_ends_well_when_the_one_before_it_is_deleted():
    corpus = corpus_with("fire")
    first = run_on(corpus)
    second = launch_run(corpus, None)
    delete_run(first)
    assert by_entity(finished(second), "size") == {"fire": 1}
    assert Event.objects.count() == 1
