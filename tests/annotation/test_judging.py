import datetime
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.db.models import Count
from django.utils import timezone

from annotation.judging import queues, team
from annotation.judging.linking import make_gold
from annotation.judging.rounds import close_round, open_round
from annotation.judging.suggesting import next_cards, suggestions
from annotation.judging.verdicts import Judgment, judge
from annotation.models import GoldEvent, Hold, Verdict
from annotation.scoring.scores import scores_of
from corpora.services import delete_corpus
from eventsite.errors import Refusal
from extraction.runs.services import delete_run
from tests.annotation.scenes import counts, say, tuple_of
from tests.clients import api_client, page_client
from tests.factories import make_corpus, make_member, make_run, make_user


def run_of(corpus, count):
    return make_run(corpus, [tuple_of(corpus, f"Name{n}", "opens") for n in range(count)])


@pytest.mark.slow
def test_twenty_annotators_at_once_give_each_tuple_exactly_the_verdicts_that_it_should_have(transactional_db):
    corpus = make_corpus()
    opened = open_round(run_of(corpus, 60), overlap=50, judges=3)
    clients = [api_client(make_member(corpus, "annotator")) for _ in range(20)]

    def work(client):
        statuses = set()
        while cards := client.post(f"/api/v1/rounds/{opened.pk}/next/", {"count": 2}).json()["results"]:
            for card in cards:
                saved = client.post(
                    f"/api/v1/corpora/{corpus.pk}/verdicts/", {"event": card["event"], "answer": "correct"}
                )
                statuses |= {saved.status_code, client.post(f"/api/v1/verdicts/{saved.json()['id']}/gold/").status_code}
        connection.close()
        return statuses

    with ThreadPoolExecutor(20) as pool:
        assert set().union(*pool.map(work, clients)) == {200}
    wanted = dict(opened.items.values_list("key", "wanted"))
    assert dict(Verdict.objects.values_list("key").annotate(Count("pk"))) == wanted
    assert 20 <= list(wanted.values()).count(3) <= 40
    assert GoldEvent.objects.count() == 60


def test_the_same_verdict_sent_many_times_at_once_is_one_verdict(transactional_db):
    owner = make_user()
    run = run_of(make_corpus(owner), 1)

    def send(_):
        try:
            return say(owner, run, 1, "correct").pk
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(send, range(6))) == {Verdict.objects.get().pk}


def test_tuples_go_to_others_when_they_are_skipped_or_their_holder_goes_quiet(posts, owner):
    ann = make_member(posts, "annotator")
    opened = open_round(run_of(posts, 3), overlap=0)
    first, second, third = queues.take(opened, ann, 3)
    assert queues.take(opened, owner, 3) == []
    queues.skip(opened, ann, first)
    assert queues.take(opened, owner, 3) == [first]
    Hold.objects.exclude(until=None).update(until=timezone.now() - datetime.timedelta(seconds=1))
    assert queues.take(opened, owner, 3) == [first, second, third]


def test_a_corrected_tuple_is_wrong_and_its_correction_becomes_a_missed_event(posts, owner):
    run = run_of(posts, 1)
    gold = make_gold(say(owner, run, 1, "wrong", "date", "4 May 2024"), owner).gold
    assert (gold.entities, gold.dates) == (["Name0"], [datetime.date(2024, 5, 4)])
    assert counts(scores_of(run).main) == (0, 1, 0, 1, 0)


@pytest.mark.parametrize(
    "judgment", [("correct", "date"), ("wrong", "trigger"), ("wrong", "", "Oslo"), ("wrong", "date", "soon")]
)
def test_an_answer_that_contradicts_itself_is_refused(posts, owner, judgment):
    with pytest.raises(Refusal):
        say(owner, run_of(posts, 1), 1, *judgment)
    assert not Verdict.objects.exists()


def test_a_rerun_offers_only_its_new_tuples_each_with_the_nearest_earlier_verdict(posts, owner):
    strike, chatter = tuple_of(posts, "Norvale", "strike"), tuple_of(posts, "Monday", "coffee")
    first = make_run(posts, [strike, chatter])
    earlier = say(owner, first, 1, "correct")
    say(owner, first, 2, "wrong")
    new = [strike | {"entity": "Norvale Air"}, tuple_of(posts, "Kestrel", "win")]
    opened = open_round(make_run(posts, [strike, chatter | {"keywords": ["tea"]}, *new]), overlap=0)
    offered = [(card.claim.entity, card.nearest) for card in next_cards(opened, make_member(posts, "annotator"), 9)]
    assert (opened.inherited, offered) == (2, [("Norvale Air", earlier), ("Kestrel", None)])


def test_an_annotator_sees_no_other_verdict_and_judges_nothing_outside_a_round(posts, owner):
    strike = tuple_of(posts, "Norvale", "strike")
    run = make_run(posts, [strike, strike | {"location": "Oslo"}])
    hidden = run_of(posts, 1).events.get()
    opened = open_round(run, overlap=100)
    say(owner, run, 1, "correct")
    ann = api_client(make_member(posts, "annotator"))
    cards = ann.post(f"/api/v1/rounds/{opened.pk}/next/").json()["results"]
    assert [(card["nearest"], "score" in card) for card in cards] == [(None, False)] * 2
    address = f"/api/v1/corpora/{posts.pk}/verdicts"
    assert ann.get(f"{address}/").json()["results"] == []
    assert ann.get(f"{address}.jsonl").getvalue() == b""
    assert ann.post(f"{address}/", {"event": hidden.pk, "answer": "wrong"}).status_code == 404


def test_when_everybody_marks_everything_correct_kappa_is_undefined(posts, owner):
    run = run_of(posts, 3)
    for user in (owner, make_member(posts, "analyst")):
        for rank in (1, 2, 3):
            say(user, run, rank, "correct")
    page = page_client(owner).get(f"/corpora/{posts.pk}/judging/").text
    assert "100.0%" in page
    assert "undefined" in page


def test_verdicts_and_gold_survive_their_run_their_author_and_the_dictionaries(posts, owner):
    run, ann = run_of(posts, 1), make_member(posts, "analyst", make_user("ann"))
    open_round(run)
    make_gold(say(ann, run, 1, "correct"), ann)
    say(owner, run, 1, "wrong")
    posts.dictionaries.create(kind="names").delete()
    delete_run(run)
    ann.delete()
    [dispute] = api_client(owner).get(f"/api/v1/corpora/{posts.pk}/disagreements/").json()["results"]
    assert [verdict["author"] for verdict in dispute["verdicts"]] == ["ann", "olga"]
    assert dispute["evidence"][0]["spans"][0]["text"] == "Name0"
    api_client(owner).post(f"/api/v1/verdicts/{dispute['id']}/settlement/", {"answer": "correct"})
    assert not team.disputes(posts).exists()
    assert counts(scores_of(run_of(posts, 1)).main) == (1, 1, 1, 1, 0)


def test_a_corpus_goes_with_all_its_judging(posts, owner):
    run = run_of(posts, 2)
    opened = open_round(run)
    make_gold(judge(posts, owner, queues.take(opened, owner, 2)[0], Judgment("correct")), owner)
    delete_corpus(posts, posts.name)
    connection.check_constraints()
    assert [model.objects.count() for model in (Verdict, GoldEvent, Hold)] == [0, 0, 0]


def test_a_rerun_deals_nobody_a_tuple_that_came_with_a_verdict_but_seeks_second_opinions_on_its_own(posts, owner):
    ann, events = make_member(posts, "annotator"), [tuple_of(posts, f"Name{n}", "opens") for n in range(3)]
    first, rerun = make_run(posts, events), make_run(posts, events)
    inherited = say(owner, first, 1, "correct")
    say(owner, rerun, 2, "correct")
    opened = open_round(rerun, overlap=100)
    assert [card.claim.entity for card in next_cards(opened, ann, 9)] == ["Name1", "Name2"]
    api_client(owner).delete(f"/api/v1/verdicts/{inherited.pk}/")
    assert len(queues.take(opened, ann, 9)) == 3


def test_two_people_who_correct_one_tuple_differently_both_keep_their_correction(posts, owner):
    run, ann, bob = run_of(posts, 1), make_member(posts, "analyst"), make_member(posts, "analyst")
    oslo = make_gold(say(owner, run, 1, "wrong", "location", "Oslo"), owner).gold
    second = say(ann, run, 1, "wrong", "location", "Bergen")
    assert [suggestion.likely for suggestion in suggestions(second)] == [False]
    assert make_gold(second, ann).gold.locations == ["Bergen"]
    assert make_gold(say(bob, run, 1, "wrong", "location", "OSLO"), bob).gold == oslo


@pytest.mark.parametrize("deleted", ["run", "corpus", "round"])
def test_deleting_during_judging_fails_nobody(transactional_db, deleted):
    owner = make_user()
    corpus = make_corpus(owner)
    opened = open_round(run_of(corpus, 200), overlap=0)
    under_way = threading.Semaphore(0)

    def work(client):
        statuses = []
        while (dealt := client.post(f"/api/v1/rounds/{opened.pk}/next/", {"count": 1})).status_code == 200:
            verdict = {"event": dealt.json()["results"][0]["event"], "answer": "correct"}
            saved = client.post(f"/api/v1/corpora/{corpus.pk}/verdicts/", verdict)
            made = client.post(f"/api/v1/verdicts/{saved.json().get('id', 0)}/gold/")
            statuses += [saved.status_code, made.status_code]
            under_way.release()
        connection.close()
        return [*statuses, dealt.status_code]

    delete = {"run": lambda: delete_run(opened.run), "corpus": lambda: delete_corpus(corpus, corpus.name)}
    with ThreadPoolExecutor(4) as pool:
        judging = [pool.submit(work, api_client(make_member(corpus, "annotator"))) for _ in range(4)]
        assert all(under_way.acquire(timeout=60) for _ in range(6))
        delete.get(deleted, lambda: close_round(opened))()
        assert max(status for judge in judging for status in judge.result()) < 500
    assert (Hold.objects.count(), Verdict.objects.exists()) == (0, deleted != "corpus")
