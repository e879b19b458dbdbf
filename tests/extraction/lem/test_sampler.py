import itertools
from collections import Counter

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import gammaln, softmax

from extraction.methods.lem.sampler import model as sampler
from extraction.methods.lem.sampler.model import Sampler


def joint(fields, priors, labels, events, alpha):
    """The model's log-likelihood, straight from its definition."""

    def polya(counts, prior):
        prior = np.full(len(counts), prior, dtype=float)
        return (
            gammaln(prior.sum())
            - gammaln(prior.sum() + counts.sum())
            + (gammaln(prior + counts) - gammaln(prior)).sum()
        )

    labels = np.array(labels)
    words = sum(
        polya(np.array(field)[labels == event].sum(axis=0), prior)
        for field, prior in zip(fields, priors, strict=True)
        for event in range(events)
    )
    return words + polya(np.bincount(labels, minlength=events), alpha)


def partition(labels):
    first = {}
    return tuple(first.setdefault(label, len(first)) for label in labels)


def planted(events, tweets, seed=0):
    random = np.random.default_rng(seed)
    truth = random.integers(events, size=tweets)
    fields = []
    for words, length in ((3, 1), (1, 1), (2, 1), (12, 5)):
        shares = np.eye(events).repeat(words, axis=1) / words * 0.9 + 0.1 / (events * words)
        fields.append(np.array([random.multinomial(length, shares[event]) for event in truth]))
    return fields, truth


def fit(fields, priors, events=10, alpha=0.5, sweeps=50, seed=0, scatter=False):
    model = Sampler(events, alpha, sweeps, np.random.default_rng(seed))
    return model.fit([csr_array(np.array(field)) for field in fields], priors, scatter=scatter)


@pytest.fixture(params=[0, 1, 100], ids=["lists", "mixed", "rows"])
def layout(request, monkeypatch):
    monkeypatch.setattr(sampler, "CELLS_PER_USE", request.param)


@pytest.mark.parametrize("repeats", [2, 40], ids=["short", "long"])
def test_the_chain_visits_each_partition_as_often_as_the_exact_posterior_says(layout, repeats):
    fields = [[[1, 0], [1, 0], [0, 1], [0, 0]], [[repeats, repeats // 2, 0], [1, 0, 0], [1, 1, 1], [0, 0, 2]]]
    priors, events, alpha, sweeps = [0.5, np.array([0.9, 0.3, 0.6])], 3, 0.7, 20_000
    states = list(itertools.product(range(events), repeat=4))
    exact = Counter()
    for labels, share in zip(states, softmax([joint(fields, priors, s, events, alpha) for s in states]), strict=True):
        exact[partition(labels)] += share

    seen = Counter()
    model = Sampler(events, alpha, sweeps, np.random.default_rng(1), tolerance=None)
    model.fit(
        [csr_array(np.array(field)) for field in fields], priors, lambda _: seen.update([partition(model.labels)])
    )

    assert {key: seen[key] / sweeps for key in exact} == pytest.approx(dict(exact), abs=0.012)


@pytest.mark.parametrize("scatter", [False, True])
def test_the_trace_is_the_joint_log_likelihood(layout, scatter):
    fields, _ = planted(4, 80)
    priors = [0.5, 0.1, 0.2, np.linspace(0.01, 1, 48)]
    model = fit(fields, priors, events=40, scatter=scatter)
    assert model.trace[-1] == pytest.approx(joint(fields, priors, model.labels, 40, 0.5))


def test_a_tweet_chooses_among_many_events_in_proportion_to_the_posterior():
    """The draw skips whole blocks of events, which three events never make it do."""
    words, events, alpha, sweeps = np.eye(40, dtype=int).repeat(30, axis=0) * 8, 40, 0.5, 4000
    words[-1] = 0  # With no words, this tweet goes by the events' sizes alone.
    seen = Counter()
    model = Sampler(events, alpha, sweeps, np.random.default_rng(0), tolerance=None)
    model.fit([csr_array(words)], [1e-4], lambda _: seen.update([model.labels[-1]]))
    assert sorted(seen.values()) == pytest.approx([sweeps / events] * events, abs=35)


def test_planted_events_are_found_without_being_told_their_number():
    fields, truth = planted(8, 600)
    labels = fit(fields, [0.1] * 4, events=100, alpha=0.01).labels
    largest = Counter(zip(truth, labels, strict=True)).most_common(8)
    assert len({label for (_, label), _ in largest}) == 8
    assert sum(count for _, count in largest) > 0.97 * 600


@pytest.mark.parametrize("events", [2, 30])
def test_posts_of_two_thousand_words_do_not_underflow(events):
    random = np.random.default_rng(0)
    topics = random.dirichlet(np.full(3000, 0.5), size=2)
    words = [random.multinomial(2000, topics[post % 2]) for post in range(12)]
    model = fit([words], [0.5], events=events)
    assert partition(model.labels) == (0, 1) * 6
    assert model.trace[-1] == pytest.approx(joint([words], [0.5], model.labels, events, 0.5))


def test_sampling_stops_when_the_likelihood_has_converged():
    fields, _ = planted(5, 300)
    assert 20 <= len(fit(fields, [0.5] * 4, sweeps=10_000).trace) < 200


def test_the_seed_alone_decides_the_chain():
    fields, _ = planted(5, 100)
    first, again, other = (fit(fields, [0.5] * 4, seed=seed).trace for seed in (1, 1, 2))
    assert first == again != other


def test_a_field_without_words_changes_nothing():
    fields, _ = planted(3, 50)
    with_it = fit([np.zeros((50, 0), int), *fields[1:]], [0.5] * 4)
    assert with_it.trace == pytest.approx(fit(fields[1:], [0.5] * 3).trace)
