import random

import numpy as np
import pytest
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from annotation.learning import learn
from annotation.scoring.scores import scores_of
from eventsite.errors import Refusal
from extraction.learning.ordering import Scale, Standings, reranked
from extraction.runs.services import launch_run
from tests.annotation.scenes import say, tuple_of
from tests.clients import api_client, page_client
from tests.factories import finish, make_documents, make_run

SPORT, OTHER = ["goal", "match", "league", "coach", "derby"], ["bank", "court", "vote", "tax", "merger"]


def judged_run(corpus, user, is_rejected):
    """Sixty events, of which the even ones are about sport."""
    shuffling = random.Random(0)
    names = ["".join(shuffling.sample("bcdfghklmnprst", 6)) for _ in range(60)]
    words = [shuffling.sample(OTHER if n % 2 else SPORT, 3) for n in range(60)]
    run = make_run(corpus, [tuple_of(corpus, name, *said) for name, said in zip(names, words, strict=True)])
    for n in range(60):
        say(user, run, n + 1, "wrong" if is_rejected(n) else "correct")
    return run


def test_a_ranking_that_gains_is_used_and_can_be_switched_off(posts, owner):
    judged_run(posts, owner, lambda n: n % 2 == 0)
    api = api_client(owner)
    ranking = api.post(f"/api/v1/corpora/{posts.pk}/rankings/").json()
    assert (ranking["in_use"], ranking["trial"]["rejected_sunk"], ranking["trial"]["approved_sunk"]) == (True, 30, 0)
    assert "30 of 30" in page_client(owner).get(f"/corpora/{posts.pk}/rankings/").text
    assert api.get(f"/api/v1/runs/{launch_run(posts, owner).pk}/").json()["ranking"] == ranking["id"]
    api.patch(f"/api/v1/rankings/{ranking['id']}/", {"in_use": False})
    assert launch_run(posts, owner).ranking is None


def test_verdicts_with_no_pattern_give_no_ranking(posts, owner):
    coin = random.Random(1)
    judged_run(posts, owner, lambda n: coin.random() < 0.4)
    ranking = learn(posts, owner)
    assert (ranking.gains, launch_run(posts, owner).ranking) == (False, None)
    assert api_client(owner).patch(f"/api/v1/rankings/{ranking.pk}/", {"in_use": True}).status_code == 400


def test_too_few_verdicts_are_refused_with_how_many_it_takes(posts, owner):
    say(owner, make_run(posts, [tuple_of(posts, "Norvale", "strike")]), 1, "correct")
    with pytest.raises(Refusal, match=r"takes 30 judged events.*have 1 approved and 0 rejected"):
        learn(posts, owner)


def test_a_real_run_ranks_lower_what_is_like_the_rejected_and_its_scores_say_what_it_was_fitted_on(news, owner):
    towns = [first + second for first in "青云海江山河林石金" for second in "岚岭川州原口"]
    texts = [
        f"{town}队战胜红星队。联赛比分领先，球员进球。"
        if n % 2
        else f"{town}公司收购远方银行。交易金额上涨，股价走高。"
        for n, town in enumerate(towns)
    ]
    articles = make_documents(news, texts)
    sport = {article.pk for article in articles[1::2]}
    judged = {article.pk for article in articles[:40]}

    def rows_of(run):
        assert finish(run.job).state == "done"
        return list(run.events.filter(mentions__position=0).order_by("rank").values_list("rank", "mentions__document"))

    first = launch_run(news, owner)
    before = rows_of(first)
    first.events.update(story=F("rank"))  # So alike that they would be two stories.
    for rank, article in before:
        if article in judged:
            say(owner, first, rank, "wrong" if article in sport else "correct")
    assert learn(news, owner).in_use
    second = launch_run(news, owner)
    after = [article in sport for _, article in rows_of(second)]
    assert (after == sorted(after), len(after)) == (True, len(before))
    assert scores_of(second).fitted_on == news.verdicts.count()
    assert "was fitted on the verdicts" in page_client(owner).get(f"/runs/{second.pk}/scores/").text


@given(st.data())
def test_only_doubted_events_lose_importance_and_all_keep_every_story_and_parent(data):
    count = data.draw(st.integers(1, 12))
    ranks = np.arange(1, count + 1)
    stories, parents = [], []
    for rank in ranks.tolist():
        stories.append(data.draw(st.sampled_from([*stories, rank])))
        parents.append(data.draw(st.sampled_from([0, *(n for n, parent in enumerate(parents, 1) if not parent)])))
    stories, parents = np.array(stories), np.array(parents)
    doubts = np.array(data.draw(st.lists(st.sampled_from([0, 0.3, 5]), min_size=count, max_size=count)))
    importance = 3.0 - ranks
    lowered = Scale.of({1: 2.0, 2: 1.0, 3: 1.0, 8: -4.0}).lowered(importance, doubts)
    assert np.sign(importance - lowered).tolist() == np.sign(doubts).tolist()
    after = reranked(Standings(ranks, stories, parents, lowered))
    assert sorted(after.rank) == ranks.tolist()
    assert (np.diff(after.importance[np.argsort(after.rank)]) <= 0).all()
    assert after.story.tolist() == [after.rank[stories == story].min() for story in stories]
    assert after.parent.tolist() == [after.rank[parent - 1] if parent else 0 for parent in parents]
    assert (after.parent < after.rank).all()
