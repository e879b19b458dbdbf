import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.arithmetic.agreement import agreement
from annotation.arithmetic.claims import Claim
from annotation.arithmetic.figures import f1, share
from annotation.arithmetic.outcomes import Gold
from annotation.arithmetic.phrases import phrase_fits, trigger_fits
from annotation.arithmetic.rulings import Opinion, Rulings
from annotation.arithmetic.tweets import Target

DAY = datetime.date(2024, 5, 6)
STRIKE = Target(Gold(1, ["Zoë O'Hara", "The Pilots' Union"], ["strike", "win"], [], ["U.S."], [DAY]))


def test_the_papers_counts_give_the_papers_figures():
    precision, recall = share(23, 25).value, share(16, 21).value
    assert [round(100 * figure, 2) for figure in (precision, recall, f1(precision, recall))] == [92, 76.19, 83.35]


def test_intervals_are_wilsons():
    assert (share(23, 25).low, share(23, 25).high) == pytest.approx((0.7503, 0.9778), abs=1e-4)


@given(st.integers(0, 10**6), st.integers(0, 10**6))
def test_an_interval_holds_its_figure_and_stays_between_0_and_1(right, wrong):
    found = share(right, right + wrong)
    assert found.value is None if right + wrong == 0 else 0 <= found.low <= found.value <= found.high <= 1


@pytest.mark.parametrize(
    ("claim", "faults"),
    [
        (Claim("President ZOE O’Hara's", ["strikers"], location="US", date=DAY), []),
        (Claim("pilots union", ["pay", "winning"], date=DAY), []),
        (Claim("", ["strike"], location="us", date=DAY), []),
        (Claim("Pilots Union", ["pay", "deal", "strike"], date=DAY), ["keywords"]),
        (Claim("Zoë", ["strike"], location="Oslo"), ["entity", "location", "date"]),
        (Claim("", ["strike"], date=DAY), ["no name"]),
    ],
)
def test_a_tuple_fits_if_its_names_its_date_and_one_of_two_keywords_are_accepted(claim, faults):
    assert STRIKE.faults(claim) == faults


@pytest.mark.parametrize(
    ("phrase", "accepted", "fits"),
    [
        ("《星河》", "星河", True),
        ("青澜市代表", "青澜市代表团", True),
        ("合作协议", "两市流域治理合作协议", True),
        ("两市流域", "两市流域治理合作协议", False),
        ("协议", "合作协议", False),
        ("合作协议", "协议", True),
        ("", "协议", False),
    ],
)
def test_a_phrase_fits_by_half_of_it_or_a_third_at_the_head_end(phrase, accepted, fits):
    assert phrase_fits(phrase, accepted) is fits


def test_a_trigger_may_gain_a_marker_but_never_a_negation():
    assert [trigger_fits(word, "签署") for word in ("签署了", "正式签署", "未签署", "签")] == [True, True, False, False]


def test_tuples_that_differ_in_spelling_endings_order_or_later_keywords_say_the_same():
    one = Claim("Norvale Air", ["strike", "pilots"], date=DAY)
    assert one.key == Claim("NORVALE AIR", ["pilot", "strikes", "pay"], date=DAY).key
    other = Claim("Norvale Air", ["strike", "pay"], date=DAY)
    assert (other.event_key == one.event_key, other.key == one.key) == (True, False)
    assert Claim("Москва", []).key != Claim("Киев", []).key


def test_triples_differ_by_article_sentence_wording_and_negation():
    said = {"entity": "甲", "trigger": "投资", "object": "3.5亿元", "article": 1}
    changes = [{}, {"article": 2}, {"offset": 9}, {"object": "35亿元"}, {"negated": True}]
    assert len({Claim(**said | change).key for change in changes}) == 5


@pytest.mark.parametrize(
    ("answers", "same_tuple", "other_keywords"),
    [
        (["correct"], (True, True), (True, None)),
        (["keywords"], (True, False), (True, None)),
        (["wrong"], (False, False), (False, False)),
        (["correct", "keywords"], (True, None), (True, None)),
        (["correct", "correct", "wrong"], (None, None), None),
        (["wrong", "wrong", "settled"], (True, True), (True, None)),
    ],
)
def test_a_verdict_is_two_answers_and_a_disagreement_decides_nothing(answers, same_tuple, other_keywords):
    claim = Claim("Norvale", ["strike"])
    rulings = Rulings(
        Opinion(claim.key, claim.event_key, answer.replace("settled", "correct"), settles=answer == "settled")
        for answer in answers
    )
    other = rulings.on(Claim("Norvale", ["pay"]))
    assert (rulings.on(claim)[:2], other and other[:2]) == (same_tuple, other_keywords)


def test_kappa_is_fleisss_for_any_number_of_people():
    # Agreement is 1, 1/3 and 0; the answers are used 5/9, 5/18 and 1/6 of the time.
    found = agreement({("a", "a"): 1, ("a", "a", "b"): 1, ("b", "c"): 1, ("a",): 7})
    chance = (5 / 9) ** 2 + (5 / 18) ** 2 + (1 / 6) ** 2
    assert (found.tuples, found.raw, found.kappa) == pytest.approx((3, 4 / 9, (4 / 9 - chance) / (1 - chance)))
