"""LDA topics, fitted by gensim on a sample of the articles."""

import random
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from extraction.methods.news.levels import Topics, find, word_keys

Bag = list[str]

SAMPLE_ARTICLES, WORDS_PER_ARTICLE, VOCABULARY = 1500, 200, 10_000
TOPIC_COUNTS = (1, 4, 8, 16, 32)
ARTICLES_PER_TOPIC = 10  # At least, for a number of topics to be tried.
HELD_OUT_EVERY, MIXTURE_STEPS = 8, 10
ARTICLES_SEEN, MOST_PASSES = 2500, 10  # Small samples are passed over more often.
SHOWN_WORDS = 12


def sample_bags(bags: Sequence[Bag], shards: int) -> list[Bag]:
    """One shard's share of the sample. The words' checksums choose it, so it follows from the data alone."""
    share = -(-SAMPLE_ARTICLES // shards)
    by_checksum = sorted(filter(None, bags), key=lambda bag: zlib.crc32(" ".join(bag).encode()))
    return [bag[:WORDS_PER_ARTICLE] for bag in by_checksum[:share]]


def topic_counts(given: int | None, articles: int) -> list[int]:
    """The numbers of topics to try."""
    if given:
        return [max(1, min(given, articles))]
    return [count for count in TOPIC_COUNTS if count == 1 or count * ARTICLES_PER_TOPIC <= articles]


def fit_topics(bags: Sequence[Bag], count: int, iterations: int, seed: int, tick: Callable[[float], None]) -> Topics:
    held_out = bags[::HELD_OUT_EVERY] if len(bags) >= TOPIC_COUNTS[1] * ARTICLES_PER_TOPIC else []
    bags = [bag for number, bag in enumerate(bags) if number % HELD_OUT_EVERY or not held_out]
    uses = Counter(word for bag in bags for word in bag)
    words = sorted(uses, key=lambda word: (-uses[word], word))[:VOCABULARY]
    unigram = np.array([uses[word] for word in words], float)
    counts = _expected_counts(bags, words, count, iterations, seed, tick) if count > 1 else unigram[None, :]

    # Each topic is smoothed towards the corpus, and a word outside the vocabulary favours no topic.
    stranger = 0.5 / (unigram.sum() + 1)
    sizes = counts.sum(axis=1) + 1
    given_topic = 0.9 * counts / sizes[:, None] + 0.1 * unigram / (unigram.sum() + 1)
    keys = word_keys(words)
    order = np.argsort(keys, kind="stable")
    log_words = np.log(np.vstack([given_topic.T[order], np.full(count, stranger)])).astype(np.float32)
    telling = given_topic * np.sqrt(given_topic / given_topic.mean(axis=0))
    top_words = [[words[n] for n in np.argsort(-telling[t], kind="stable")[:SHOWN_WORDS]] for t in np.argsort(-sizes)]
    topics = Topics(keys[order], log_words, np.log(sizes / sizes.sum()), top_words)
    topics.fit = _likelihood(topics, held_out)
    return topics


def lda_class() -> Any:
    """gensim takes half a second to import, and a few articles need no LDA."""
    from gensim.models import LdaModel

    return LdaModel


def _expected_counts(
    bags: Sequence[Bag], words: list[str], count: int, iterations: int, seed: int, tick: Callable[[float], None]
) -> np.ndarray:
    numbers = {word: number for number, word in enumerate(words)}
    corpus = [sorted(Counter(numbers[word] for word in bag if word in numbers).items()) for bag in bags]
    random.Random(seed).shuffle(corpus)  # Online LDA leans towards what it saw last.
    model = lda_class()(
        num_topics=count, id2word=dict(enumerate(words)), iterations=iterations, random_state=seed, eval_every=None
    )
    passes = min(MOST_PASSES, -(-ARTICLES_SEEN // len(corpus)))
    tick(0.1)
    model.update(corpus, chunksize=250, passes=passes)
    return model.state.sstats.astype(float)


def _likelihood(topics: Topics, bags: Sequence[Bag]) -> float:
    """Per word, of every other word of articles that were held out, given a mixture fitted to the rest."""
    scores = [0.0]
    for bag in bags:
        given_topic, mixture = np.exp(topics.log_words[find(topics.keys, word_keys(bag))]), np.exp(topics.log_prior)
        for _ in range(MIXTURE_STEPS):
            shares = given_topic[::2] * mixture
            mixture = (shares / shares.sum(axis=1, keepdims=True)).sum(axis=0) + np.exp(topics.log_prior)
            mixture /= mixture.sum()
        scores += np.log(given_topic[1::2] @ mixture).tolist()
    return float(np.mean(scores))


def best_topics(fitted: Sequence[Topics]) -> Topics:
    """The fewest topics that get nine tenths of the best gain over a single one."""
    fits = [topics.fit for topics in fitted]
    return next(topics for topics in fitted if topics.fit >= max(fits) - 0.1 * (max(fits) - fits[0]))
