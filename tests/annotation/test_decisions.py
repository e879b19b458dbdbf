import datetime

import pytest

from annotation.decisions import decisions_on
from annotation.judging.verdicts import Judgment, settle, withdraw
from annotation.scoring.scores import scores_of
from tests.annotation.scenes import counts, say, triple_in, tuple_of
from tests.clients import api_client
from tests.factories import make_documents, make_member, make_run


@pytest.mark.parametrize(
    ("answers", "decision", "with_other_keywords"),
    [
        ([("correct",)], ("correct", {}), ("correct", {})),
        ([("wrong",)], ("wrong", {}), ("wrong", {})),
        ([("keywords", "keywords", "pay, deal")], ("keywords", {"keywords": ["pay", "deal"]}), ("correct", {})),
        (
            [("wrong", "location", "Oslo"), ("wrong", "date", "2024-05-04")],
            *[("corrected", {"location": "Oslo", "date": datetime.date(2024, 5, 4)})] * 2,
        ),
        ([("correct",), ("wrong", "entity", "Quillon")], ("disputed", {}), None),
    ],
)
def test_verdicts_decide_their_tuple_in_this_run_and_later_ones(posts, answers, decision, with_other_keywords):
    strike = tuple_of(posts, "Norvale", "strike")
    run = make_run(posts, [strike])
    for answer in answers:
        say(make_member(posts, "analyst"), run, 1, *answer)
    assert decisions_on(run) == {1: decision}
    later = make_run(posts, [tuple_of(posts, "Kestrel", "win"), strike | {"keywords": ["walkout"]}])
    assert decisions_on(later) == ({2: with_other_keywords} if with_other_keywords else {})


def test_a_verdict_says_nothing_of_another_event_with_the_same_names_and_day(posts, owner):
    storm = tuple_of(posts, "Ivo", "storm")
    outage, crane = (storm | {"keywords": [word], "parent": 1} for word in ("outage", "crane"))
    run = make_run(posts, [storm, storm | {"keywords": ["joke"]}, outage, crane])
    say(owner, run, 3, "wrong")
    assert counts(scores_of(run).measures["with_developments"]) == (0, 1, 0, 0, 3)
    say(owner, run, 2, "wrong")
    assert sorted(decisions_on(run)) == [2, 3]


def test_decisions_follow_a_settlement_and_a_withdrawal_and_reach_the_api(news, owner):
    [article] = make_documents(news, ["代表团访问云岭市。"])
    run = make_run(news, [triple_in(article, article.text, "代表团", "访问", "云岭")])
    first = say(make_member(news, "analyst"), run, 1, "wrong", "subject", "市长")
    last_word = settle(first, owner, Judgment("wrong", "object", "云岭市"))
    assert decisions_on(run) == {1: ("corrected", {"object": "云岭市"})}
    [row] = api_client(owner).get(f"/api/v1/runs/{run.pk}/events/?verdict=approved").json()["results"]
    assert row["verdict"] == "corrected"
    withdraw(last_word)
    assert decisions_on(run) == {1: ("corrected", {"entity": "市长"})}
