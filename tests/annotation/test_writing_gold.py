"""The gold forms, merging and restoring."""

import pytest

from annotation.gold.content import content_of
from annotation.gold.merging import merge_gold, restore_gold
from annotation.gold.services import create_gold, edit_gold, supporters
from annotation.judging.linking import make_gold
from annotation.scoring.scores import scores_of
from tests.annotation.scenes import counts, say, tuple_of
from tests.clients import page_client
from tests.factories import make_documents, make_run

VISIT = {"sentence": "代表团访问云岭市。", "subjects": "代表团", "triggers": "访问", "objects": "云岭市"}


def state(gold):
    gold.refresh_from_db()
    return content_of(gold), supporters(gold), list(gold.verdicts.all()), gold.removed


@pytest.fixture
def three(posts, owner):
    run = make_run(posts, [tuple_of(posts, name, "opens", name.lower()) for name in ("Norvale", "Quillon", "Kestrel")])
    return run, [make_gold(say(owner, run, rank, "correct"), owner).gold for rank in (1, 2, 3)]


@pytest.mark.parametrize("merges", [[(0, 1), (0, 2)], [(1, 2), (0, 1)]], ids=["into one", "in a chain"])
@pytest.mark.parametrize("restored", [(1, 2), (2, 1)])
def test_restoring_merged_events_puts_back_their_verdicts_posts_and_wordings(owner, three, merges, restored):
    run, golds = three
    before = [state(gold) for gold in golds]
    for kept, absorbed in merges:
        merge_gold(golds[kept], golds[absorbed], owner)
    assert counts(scores_of(run).main) == (3, 3, 1, 1, 0)
    for place in restored:
        restore_gold(golds[place], owner)
    assert [state(gold) for gold in golds] == before
    assert counts(scores_of(run).main) == (3, 3, 3, 3, 0)


def test_restoring_keeps_what_was_added_since_the_merge(owner, three):
    _, (kept, absorbed, _) = three
    merge_gold(kept, absorbed, owner)
    edit_gold(kept, owner, kept.version, {"entities": [*kept.entities, "Norvale Air"]})
    restore_gold(absorbed, owner)
    assert state(kept)[0]["entities"] == ["Norvale", "Norvale Air"]


def test_ticked_events_are_removed_together(posts, owner, three):
    page_client(owner).post(f"/corpora/{posts.pk}/gold/remove/", {"gold": [gold.pk for gold in three[1][:2]]})
    assert list(posts.gold_events.live()) == three[1][2:]


def test_a_form_sent_again_saves_nothing_twice(news, owner):
    [article] = make_documents(news, [VISIT["sentence"]])
    pages = page_client(owner)
    for _ in range(2):
        pages.post(f"/corpora/{news.pk}/gold/articles/{article.pk}/", VISIT)
    gold = news.gold_events.get()
    edit = VISIT | {"objects": "云岭市; 云岭", "version": 1}
    assert [pages.post(f"/gold/{gold.pk}/", edit).status_code for _ in range(2)] == [302, 302]
    assert gold.revisions.count() == 2


def test_an_article_is_not_marked_as_finished_over_a_triple_that_cannot_be_saved(news, owner):
    [article] = make_documents(news, [VISIT["sentence"]])
    half = VISIT | {"triggers": "", "whole": "true"}
    page = page_client(owner).post(f"/corpora/{news.pk}/gold/articles/{article.pk}/mark/", half).text
    assert ("needs a trigger" in page, "云岭市</textarea>" in page, news.labellings.exists()) == (True, True, False)


@pytest.mark.parametrize(
    ("stored", "more", "expected"),
    [
        (["car bomb"], "", ["car bomb"]),
        (["car bomb", "1,000"], "; blast, dead", ["car bomb", "1,000", "blast", "dead"]),
        ([], "blast dead", ["blast", "dead"]),
    ],
)
def test_wordings_come_back_from_the_form_whole(posts, owner, stored, more, expected):
    gold = create_gold(posts, owner, {"entities": ["Fox | News", "Q; A"], "keywords": stored})
    pages, address = page_client(owner), f"/gold/{gold.pk}/"
    shown = {field.name: field.value() for field in pages.get(address).context["form"] if field.value()}
    pages.post(address, shown | {"keywords": shown.get("keywords", "") + more})
    gold.refresh_from_db()
    assert (gold.entities, gold.keywords) == (["Fox | News", "Q; A"], expected)
