"""Each level against an example worked out on paper."""

import numpy as np
import pytest

from extraction.languages.chinese.tokens import word_keys
from extraction.languages.chinese.triples import word_triples
from extraction.methods.news.levels import Counts, Topics, count_headlines, report_level, sentence_level, topic_level
from tests.extraction.news.running import run, tagged, triple


def candidates(*texts):
    tokens = tagged(*texts)
    return tokens, word_triples(tokens, tokens.tagged("v"))


HEADLINES = (
    "林岚/nr 访问/v 法国/ns",
    "林岚/nrfg 访问/v 德国/ns",
    "周平/nr 今天/t 抵达/v 法国/ns",
    "法国/ns 访问/v 林岚/nr",
)


def test_candidates_pair_each_element_before_the_trigger_with_each_one_after_it_in_the_sentence():
    tokens, found = candidates("周平/nr 主任/n 今天/t 抵达/v 法国/ns 巴黎/ns 。/end 林岚/nr 发言/v")
    pairs = [(tokens.text(subject), tokens.text(o)) for subject, o in zip(found.subject, found.object, strict=True)]
    assert pairs == [("周平", "法国"), ("周平", "巴黎"), ("今天", "法国"), ("今天", "巴黎")]


def test_the_sentence_level_multiplies_three_smoothed_shares_of_the_triggers_headlines():
    headlines = count_headlines(*candidates(*HEADLINES))
    level = sentence_level(*candidates("林岚/nr 访问/v 法国/ns", "周平/nr 访问/v 明天/t"), headlines)
    # 访问 is in 3 headlines: 2 with 林岚 as subject, 1 with 法国 as object, 2 with a person and then a place.
    seen = (2.01 / 503) * (1.01 / 503) * (2.1 / 13)
    unseen = (0.01 / 503) * (0.01 / 503) * (0.1 / 13)
    assert np.exp(level.log_probability) == pytest.approx([seen, unseen], rel=1e-9, abs=0)


def test_headlines_counted_in_batches_add_up():
    whole = count_headlines(*candidates(*HEADLINES))
    parts = Counts.total([count_headlines(*candidates(headline)) for headline in HEADLINES])
    assert (parts.keys.tolist(), parts.counts.tolist()) == (whole.keys.tolist(), whole.counts.tolist())


def test_the_report_level_multiplies_the_three_words_shares_of_their_own_article():
    article = "林岚/nr 访问/v 法国/ns 。/end 法国/ns 的/uj 报纸/n ，/x 林岚/nr 的/uj 法国/ns"
    level = report_level(*candidates(article, "林岚/nr 访问/v 德国/ns"))
    assert np.exp(level.log_probability) == pytest.approx([2 / 9 * 1 / 9 * 3 / 9, 1 / 27])


def two_topics():
    given_topic = {"林岚": [0.4, 0.1], "访问": [0.3, 0.1], "法国": [0.2, 0.2], "比赛": [0.1, 0.6]}
    keys = word_keys(given_topic)
    rows = np.array(list(given_topic.values()))[np.argsort(keys)]
    return Topics(np.sort(keys), np.log(np.vstack([rows, [0.01, 0.01]])), np.log([0.25, 0.75]), [])


def test_the_topic_level_weights_each_topics_product_by_its_posterior():
    level = topic_level(*candidates("林岚/nr 访问/v 法国/ns 的/uj 比赛/n"), two_topics())
    # The article is as likely as .25 × .4 × .3 × .2 × .1 = .0006 to .75 × .1 × .1 × .2 × .6 = .0009.
    assert np.exp(level.log_probability) == pytest.approx([0.4 * (0.4 * 0.3 * 0.2) + 0.6 * (0.1 * 0.1 * 0.2)])


def test_the_topic_level_does_not_underflow_on_a_long_article():
    level = topic_level(*candidates("林岚/nr 访问/v 法国/ns" + " 比赛/n" * 5000), two_topics())
    assert np.exp(level.log_probability) == pytest.approx([0.1 * 0.1 * 0.2])


def test_under_the_paper_preset_the_score_is_the_product_of_the_levels():
    [found], _ = run(["王芳访问法国。"], "paper")
    assert found.parts["report"] == pytest.approx(np.log(1 / 27), abs=1e-3)
    assert np.log(found.score) == pytest.approx(sum(found.parts.values()), abs=1e-3)


def test_under_the_default_preset_the_parts_add_up_to_the_log_odds():
    [found], _ = run([{"title": "", "text": "王芳访问法国。"}], headlines=["王芳访问法国"])
    assert found.parts["sentence"] > 0
    assert np.log(found.score / (1 - found.score)) == pytest.approx(sum(found.parts.values()), abs=1e-3)


@pytest.mark.parametrize("level", ["sentence", "report", "topic"])
def test_a_level_that_is_switched_off_contributes_nothing(level):
    [found], _ = run(["王芳访问法国。"], "paper", **{f"{level}_level": False})
    assert {name for name, part in found.parts.items() if part} == {"sentence", "report", "topic"} - {level}


def test_the_early_cut_drops_a_candidate_that_the_report_level_would_have_chosen():
    text = "王芳访问德国和法国。" + "法国，" * 400
    options = {"headlines": ["李明访问德国"], "trigger_share": 1.0}
    assert triple(run([text], "paper", early_cut=1, **options)[0][0]) == ("王芳", "访问", "德国")
    assert triple(run([text], "paper", early_cut=2, **options)[0][0]) == ("王芳", "访问", "法国")
