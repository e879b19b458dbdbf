"""From a wrong event to the next run, through the fixes that its page offers."""

from pathlib import Path

import pytest

import annotation
from corpora.imports.service import start_import
from corpora.readers.paths import files_at
from extraction.runs.services import launch_run
from tests.clients import page_client
from tests.factories import finish, make_corpus, make_documents, make_user

DEMO = Path(annotation.__file__).parent / "demo"


@pytest.fixture
def owner(db):
    return make_user()


def demo(owner, kind, name):
    corpus = make_corpus(owner, kind)
    finish(start_import(corpus, owner, files_at([DEMO / name])).job)
    return corpus


def events_after(owner, corpus, *fixes):
    for fix in fixes:
        body = dict(zip(["action", "text", "into", "type"], fix, strict=False))
        assert page_client(owner).post(f"/corpora/{corpus.pk}/dictionaries/fix/", body).status_code == 302
    run = launch_run(corpus, owner)
    assert finish(run.job).state == "done"
    return list(run.events.order_by("rank"))


def test_the_next_run_on_posts_obeys_every_kind_of_fix(owner):
    corpus = demo(owner, "tweets", "tweets.jsonl")
    before = events_after(owner, corpus)
    assert {"Norvale Air", "Tessaly Museum", "Marlow Star"} <= {event.entity for event in before}
    assert "Leeds" in {event.location for event in before}
    fixes = [("merge", "Norvale Air", "Norvale Group"), ("place", "Tessaly Museum"), ("block", "Marlow Star")]
    after = events_after(owner, corpus, *fixes, ("not_place", "Leeds"))
    entities, places = {event.entity for event in after}, {event.location for event in after}
    assert "Norvale Group" in entities
    assert "Tessaly Museum" in places
    assert not {"Norvale Air", "Tessaly Museum", "Marlow Star"} & entities
    assert not {"Leeds", "Marlow Star"} & places


def test_the_next_run_on_news_obeys_every_kind_of_fix(owner):
    corpus = demo(owner, "articles", "news.jsonl")
    before = events_after(owner, corpus)
    assert {"禾丰源银行", "青澜市政府"} <= {event.entity for event in before}
    assert "上海" in {event.location for event in before}
    after = events_after(
        owner, corpus, ("merge", "禾丰源银行", "禾丰源"), ("block", "青澜市政府"), ("not_place", "上海")
    )
    assert {"禾丰源", "禾丰源银行", "青澜市政府"} & {event.entity for event in after} == {"禾丰源"}
    assert "上海" not in {event.location for event in after}


def test_on_news_a_name_made_a_place_fills_the_location_and_a_cut_off_place_comes_out_whole(owner):
    corpus = make_corpus(owner, "articles")
    make_documents(corpus, ["青澜集团收购禾丰源。", "云岭公司在上海星湾举行发布会。"])

    def places(*fixes):
        return {event.trigger: event.location for event in events_after(owner, corpus, *fixes)}

    before = places()
    assert (before["收购"], before["举行"][:2]) == ("", "上海")
    after = places(("place", "禾丰源"), ("merge", before["举行"], "上海星湾会展区", "place"))
    assert (after["收购"], after["举行"]) == ("禾丰源", "上海星湾会展区")
