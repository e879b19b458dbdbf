import pytest

from annotation.judging import queues
from annotation.judging.linking import link, make_gold
from annotation.judging.rounds import open_round
from annotation.judging.verdicts import Judgment, settle, undo
from annotation.models import GoldEvent, Verdict
from eventsite.errors import Conflict
from tests.annotation.scenes import say, tuple_of
from tests.clients import api_client, page_client
from tests.factories import make_member, make_run


@pytest.fixture
def run(posts):
    return make_run(posts, [tuple_of(posts, "Norvale", "strike"), tuple_of(posts, "Quillon", "recall")])


def test_undoing_takes_back_the_verdict_and_its_new_gold_event_and_requeues_the_tuple(run, owner):
    opened = open_round(run)
    verdict = make_gold(say(owner, run, 1, "correct"), owner)
    assert len(queues.take(opened, owner, 5)) == 1
    undo(verdict, owner, verdict.step)
    assert (len(queues.take(opened, owner, 5)), GoldEvent.objects.live().count()) == (2, 0)


def test_undoing_leaves_a_gold_event_that_somebody_else_has_linked_to(posts, run, owner):
    verdict = make_gold(say(owner, run, 1, "correct"), owner)
    link(say(make_member(posts, "analyst"), run, 2, "correct"), verdict.gold)
    undo(verdict, owner, verdict.step)
    assert GoldEvent.objects.live().count() == 1


@pytest.mark.parametrize("later", [{"answer": "wrong"}, {"answer": "correct"}])
def test_undoing_a_later_answer_brings_back_the_earlier_however_often_each_is_sent(posts, run, owner, later):
    first, api = make_gold(say(owner, run, 1, "correct"), owner), api_client(owner)
    for _ in range(2):
        api.post(f"/api/v1/corpora/{posts.pk}/verdicts/", {"event": run.events.get(rank=1).pk, "step": "b", **later})
    assert GoldEvent.objects.live().count() == 1
    for _ in range(2):
        assert api.post(f"/api/v1/verdicts/{first.pk}/undo/", {"step": "b"}).status_code == 204
    assert list(Verdict.objects.values_list("answer", "gold", "gold__removed")) == [("correct", first.gold_id, False)]


def test_an_old_page_cannot_undo_an_answer_given_since(run, owner):
    first = say(owner, run, 1, "correct")
    say(owner, run, 1, "wrong")
    with pytest.raises(Conflict, match="answered again"):
        undo(first, owner, first.step)
    assert Verdict.objects.get().answer == "wrong"


def test_undoing_a_settlement_brings_back_another_owners(posts, run, owner):
    disputed, other = say(owner, run, 1, "correct"), make_member(posts, "owner")
    settle(disputed, other, Judgment("wrong"))
    mine = settle(disputed, owner, Judgment("correct"))
    undo(mine, owner, mine.step)
    assert list(Verdict.objects.filter(settles=True).values_list("answer", "author")) == [("wrong", other.pk)]


def test_withdrawing_or_unlinking_a_verdict_keeps_the_gold_made_from_it(run, owner):
    withdrawn, unlinked = (make_gold(say(owner, run, rank, "correct"), owner) for rank in (1, 2))
    page = page_client(owner).post(f"/verdicts/{withdrawn.pk}/withdraw/", follow=True).text
    link(unlinked, None)
    assert "The gold event “Norvale · strike” stays" in page
    assert (Verdict.objects.count(), GoldEvent.objects.live().count()) == (1, 2)
