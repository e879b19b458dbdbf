"""Each level against an example worked out on paper."""

import numpy as np
import pytest

from extraction.methods.news.levels import (
    Counts,
    Elements,
    Topics,
    count_headlines,
    report_level,
    sentence_level,
    topic_level,
    word_keys,
)
from tests.extraction.news.running import run, triple

VISIT = Elements(0, "林岚", "访问", "法国", "person place")
HEADLINES = [
    VISIT,
    Elements(0, "林岚", "访问", "德国", "person place"),
    Elements(0, "周平", "抵达", "法国", "person place"),
    Elements(0, "法国", "访问", "林岚", "place person"),
]


def test_the_sentence_level_multiplies_three_smoothed_shares_of_the_triggers_headlines():
    level = sentence_level([VISIT, Elements(0, "周平", "访问", "明天", "person time")], count_headlines(HEADLINES))
    # 访问 is in 3 headlines: 2 with 林岚 as subject, 1 with 法国 as object, 2 with a person and then a place.
    seen = (2.01 / 503) * (1.01 / 503) * (2.1 / 13)
    unseen = (0.01 / 503) * (0.01 / 503) * (0.1 / 13)
    assert np.exp(level.log_probability) == pytest.approx([seen, unseen], rel=1e-9, abs=0)


def test_headlines_counted_in_batches_add_up():
    whole = count_headlines(HEADLINES)
    parts = Counts.total([count_headlines([headline]) for headline in HEADLINES])
    assert (parts.keys.tolist(), parts.counts.tolist()) == (whole.keys.tolist(), whole.counts.tolist())


def test_the_report_level_multiplies_the_three_words_shares_of_their_own_article():
    texts = ["林岚访问法国。法国的报纸，林岚的法国", "林岚访问德国"]
    level = report_level([VISIT, Elements(1, "林岚", "访问", "德国", "")], texts, [9, 3])
    assert np.exp(level.log_probability) == pytest.approx([2 / 9 * 1 / 9 * 3 / 9, 1 / 27])


def two_topics():
    given_topic = {"林岚": [0.4, 0.1], "访问": [0.3, 0.1], "法国": [0.2, 0.2], "比赛": [0.1, 0.6]}
    keys = word_keys(given_topic)
    rows = np.array(list(given_topic.values()))[np.argsort(keys)]
    return Topics(np.sort(keys), np.log(np.vstack([rows, [0.01, 0.01]])), np.log([0.25, 0.75]), [])


def test_the_topic_level_weights_each_topics_product_by_its_posterior():
    level = topic_level([VISIT], [["林岚", "访问", "法国", "的", "比赛"]], two_topics())
    # The article is as likely as .25 × .4 × .3 × .2 × .1 = .0006 to .75 × .1 × .1 × .2 × .6 = .0009.
    assert np.exp(level.log_probability) == pytest.approx([0.4 * (0.4 * 0.3 * 0.2) + 0.6 * (0.1 * 0.1 * 0.2)])


def test_the_topic_level_does_not_underflow_on_a_long_article():
    level = topic_level([VISIT], [["林岚", "访问", "法国", *["比赛"] * 5000]], two_topics())
    assert np.exp(level.log_probability) == pytest.approx([0.1 * 0.1 * 0.2])


def test_under_the_paper_preset_the_score_is_the_product_of_the_levels():
    [found], _ = run(["王芳访问法国。"], "paper")
    assert found.parts["report"] == pytest.approx(np.log(1 / 27), abs=1e-3)
    assert np.log(found.score) == pytest.approx(sum(found.parts.values()), abs=1e-3)


def test_under_the_default_preset_the_parts_add_up_to_the_log_odds():
    [found], _ = run(["王芳访问法国。"])
    assert np.log(found.score / (1 - found.score)) == pytest.approx(sum(found.parts.values()), abs=1e-3)


def test_headlines_that_say_the_same_change_an_events_importance_and_not_its_score():
    [alone], _ = run(["王芳访问法国。"])
    [echoed], _ = run(["王芳访问法国。"], headlines=["王芳访问法国", "市长王芳访问法国"])
    assert echoed.score == alone.score
    assert echoed.importance != alone.importance


@pytest.mark.parametrize("level", ["sentence", "report", "topic"])
def test_a_level_that_is_switched_off_contributes_nothing(level):
    [found], _ = run(["王芳访问法国。"], "paper", **{f"{level}_level": False})
    assert {name for name, part in found.parts.items() if part} == {"sentence", "report", "topic"} - {level}


def test_the_early_cut_drops_a_candidate_that_the_report_level_would_have_chosen():
    text = "王芳访问德国和法国。" + "法国，" * 400
    options = {"headlines": ["李明访问德国"], "trigger_share": 1.0}
    assert triple(run([text], "paper", early_cut=1, **options)[0][0]) == ("王芳", "访问", "德国")
    assert triple(run([text], "paper", early_cut=2, **options)[0][0]) == ("王芳", "访问", "法国")
