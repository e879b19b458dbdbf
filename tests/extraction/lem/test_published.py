"""The paper's model as printed, and its baseline."""

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from extraction.methods.lem.published.plain import confident
from extraction.methods.lem.published.twical import g_squared
from tests.extraction.lem.invented import FLOOD, MARATHON, RESIGNATION, day, extract, posts, workspace

THREE = posts(RESIGNATION, 30, day=1) + posts(FLOOD, 20, day=3) + posts(MARATHON, 12, day=5)


def test_the_plain_model_gives_each_field_its_most_probable_value():
    space = workspace(THREE, "paper", xi=0)
    assert {(event.entity, event.date, event.location, len(event.keywords)) for event in space.run()} >= {
        ("Helen Varga", day(1), "", 2),
        ("", day(3), "Lyon", 2),
        ("Tomas Okafor", day(5), "Nairobi", 2),
    }
    assert 20 <= len(space.facts["trace"]) < 10_000


def test_the_plain_model_uses_no_more_events_than_it_is_given():
    assert [event.size for event in extract(THREE, "paper", events=1)] == [62]


def test_the_xi_rule_drops_an_element_under_a_fifth_of_the_others():
    assert confident([0.9, 0.8, 0.4, 0.3], xi=5) == [True, True, True, False]
    assert confident([0.9, 0.8, 0.4, 0.3], xi=0) == [True] * 4


def test_g_squared_is_the_log_likelihood_ratio_and_negative_for_avoidance():
    expected = chi2_contingency([[20, 10], [5, 65]], correction=False, lambda_="log-likelihood").statistic
    together, apart = g_squared(np.array([20.0, 1]), np.array([30.0, 30]), np.array([25.0, 25]), 100)
    assert together == pytest.approx(expected)
    assert apart < 0


def test_twical_pairs_entities_with_dates_and_adds_a_phrase():
    assert [(event.entity, event.date, event.location, event.keywords) for event in extract(THREE, "twical")] == [
        ("Helen Varga", day(1), "", ["resigns"]),
        ("Tomas Okafor", day(5), "", ["wins"]),
    ]
