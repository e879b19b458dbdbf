"""Verdicts and gold events outlive their documents, keep none of their text, and still give right scores."""

import pytest
from django.apps import apps

from annotation.gold.importing import import_gold
from annotation.gold.services import create_gold
from annotation.judging import queues, team
from annotation.judging.linking import make_gold
from annotation.judging.rounds import open_round
from annotation.scoring.scores import scores_of
from corpora.deleting.services import delete_documents, impact_of
from tests.annotation.scenes import counts, say, triple_in, tuple_of
from tests.clients import api_client, page_client
from tests.factories import make_documents, make_member, make_run

SECRET = "市长私下说，代表团访问云岭市。"


def posts_of(event):
    return [document for document, _ in event["mentions"]]


def delete(corpus, *documents):
    delete_documents(corpus, corpus.documents.filter(pk__in=[document.pk for document in documents]))


def test_an_event_whose_posts_are_all_gone_is_neither_found_nor_missed(posts, owner):
    strike, recall = tuple_of(posts, "Norvale", "strike", posts=3), tuple_of(posts, "Quillon", "recall", posts=2)
    run = make_run(posts, [strike, recall, tuple_of(posts, "Monday", "coffee")])
    opened = open_round(run, overlap=0)
    kept, gone = (make_gold(say(owner, run, rank, "correct"), owner).gold for rank in (1, 2))
    assert counts(scores_of(run).main) == (2, 2, 2, 2, 1)
    doomed = [posts_of(strike)[0], *posts_of(recall)]
    impact = impact_of(posts, posts.documents.filter(pk__in=[post.pk for post in doomed]))
    assert (impact.verdicts, impact.gold_events, impact.labelled_documents) == (2, 2, 3)

    delete(posts, *doomed)
    assert counts(scores_of(run).main) == (1, 1, 1, 1, 1)
    assert (posts.verdicts.count(), posts.gold_events.live().count(), kept.supports.count()) == (2, 2, 2)
    opened.refresh_from_db()
    assert (opened.size, team.progress(opened, owner).left, len(queues.take(opened, owner, 5))) == (2, 1, 1)
    assert "Its posts have been deleted" in page_client(owner).get(f"/gold/{gone.pk}/").text

    [again] = make_documents(posts, ["Quillon recall, again"])
    api_client(owner).patch(f"/api/v1/gold/{gone.pk}/", {"version": 1, "documents": [again.pk]})
    assert counts(scores_of(make_run(posts, [strike | {"mentions": strike["mentions"][1:]}])).main) == (1, 1, 1, 2, 0)


@pytest.fixture
def deleted_article(news, owner):
    gone, other = make_documents(news, [{"id": "a", "text": SECRET}, {"id": "b", "text": "青队战胜红队。"}])
    rows = f"id,sentence,subject,trigger,object\na,{SECRET},市长,说,\nb,青队战胜红队。,青队,战胜,红队"
    import_gold(news, owner, [("gold.csv", rows.encode())])
    triples = [
        triple_in(gone, SECRET, "代表团", "访问", "云岭市"),
        triple_in(other, other.text, "青队", "战胜", "红队"),
    ]
    run = make_run(news, triples)
    gold = make_gold(say(owner, run, 1, "correct"), owner).gold
    say(make_member(news, "analyst"), run, 1, "wrong")
    create_gold(news, owner, {"entities": ["代表团"], "triggers": ["来"], "sentence": SECRET}, [gone.pk])
    assert counts(scores_of(run).main) == (1, 1, 1, 4, 1)
    delete(news, gone)
    return run, gold


def test_no_sentence_of_a_deleted_article_is_kept(news, deleted_article):
    stored = [list(model.objects.values()) for model in apps.get_app_config("annotation").get_models()]
    assert "私下" not in str(stored)
    assert (news.verdicts.count(), news.gold_events.live().count()) == (2, 4)
    assert counts(scores_of(deleted_article[0]).main) == (1, 1, 1, 1, 0)


def test_what_rested_on_a_deleted_article_can_still_be_read_settled_and_edited(news, owner, deleted_article):
    _, gold = deleted_article
    pages, api = page_client(owner), api_client(owner)
    for address in ("gold/", "verdicts/", "verdicts.csv", "judging/disagreements/"):
        assert "访问" in pages.get(f"/corpora/{news.pk}/{address}").getvalue().decode()
    assert "Its article has been deleted" in pages.get(f"/gold/{gold.pk}/").text
    assert pages.post(f"/gold/{gold.pk}/", {"version": 1, "subjects": "访问团", "triggers": "访问"}).status_code == 302
    settled = api.post(f"/api/v1/verdicts/{gold.verdicts.get().pk}/settlement/", {"answer": "correct"}).json()
    assert "has been deleted" in api.post(f"/api/v1/verdicts/{settled['id']}/gold/").json()["error"]["message"]
    assert api.delete(f"/api/v1/gold-imports/{news.gold_imports.get().pk}/").json()["removed"] == 2
