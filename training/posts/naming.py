"""Fit the chooser of entities and places: `python -m training.posts.naming DATA_FOLDER`.

Its examples are the posts of each gold event, and stretches of them with other posts mixed in, as a sampler gives them.
"""

import argparse
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from annotation.arithmetic.words import name_forms, name_key
from extraction.languages.english.posts.stages import PIPELINE
from extraction.languages.posts import VOCABULARY, load_features
from extraction.languages.settings import PostSettings
from extraction.methods.lem.naming.candidates import find_candidates
from extraction.methods.lem.naming.chooser import FILE, Chooser, clues_of
from extraction.methods.lem.naming.geography import locate
from extraction.methods.lem.tweets import NONE, Tweets, join
from extraction.pipeline.documents import Documents
from extraction.pipeline.memory import MemoryRun
from training.posts.labelled import HALFWAY, HALVES, STREAMS
from training.posts.sources import rows_in

Row = dict[str, Any]
DRAWS = 4  # Of each event: all its posts, and then stretches.
LEAST_POSTS = 5
STRAYS = 0.1  # Other posts of the same hours, for each of a stretch's own.
NETWORKS, UNITS, PENALTY = 5, 12, 2.0


@dataclass
class Examples:
    """A row for each candidate of each event."""

    clues: np.ndarray
    right: np.ndarray  # As the entity, and as the place.
    weights: np.ndarray
    groups: np.ndarray  # The stream, or the half of Events2012's days, that its event is in.


def read(posts: list[Row]) -> Tweets:
    """The features' ids are positions in `posts`, which are in order of time."""
    times = np.array([post["created_at"].removesuffix("Z") for post in posts], "datetime64[s]")
    documents = Documents(list(range(len(posts))), [post["text"] for post in posts], [0] * len(posts), times)
    run = MemoryRun(PIPELINE, PostSettings(), documents)
    run.run()
    workspace = run.workspace()
    return Tweets(join([load_features(workspace, n) for n in range(workspace.shards)]), workspace.get(VOCABULARY))


def draw(whole: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The labels with a stretch of each event left, and a few of the posts around it added."""
    labels = np.full(len(whole), NONE)
    stretches = []
    for event in range(whole.max() + 1):
        own = np.flatnonzero(whole == event)
        size = round(np.exp(random.uniform(np.log(LEAST_POSTS), np.log(len(own)))))
        stretch = own[random.integers(len(own) - size + 1) :][:size]
        labels[random.integers(stretch[0], stretch[-1] + 1, random.binomial(size, STRAYS))] = event
        stretches.append(stretch)
    for event, stretch in enumerate(stretches):
        labels[stretch] = event
    return labels


def is_among(name: str, accepted: list[str]) -> bool:
    return not name_forms(name).isdisjoint(map(name_key, accepted))


def examples_in(posts: list[Row], about: dict[str, str], golds: dict[str, Row], stream: str) -> Iterator[Examples]:
    tweets, random = read(posts), np.random.default_rng(0)
    happenings = [about.get(posts[row]["id"], "") for row in tweets.features.ids]
    events = [event for event, size in Counter(happenings).items() if event in golds and size >= LEAST_POSTS]
    numbers = {event: number for number, event in enumerate(events)}
    whole = np.array([numbers.get(happening, NONE) for happening in happenings])
    is_late = tweets.features.times >= np.datetime64(HALFWAY)
    groups = np.array([stream or HALVES[int(is_late[whole == number].mean() > 0.5)] for number in numbers.values()])
    for labels in (whole, *(draw(whole, random) for _ in range(DRAWS - 1))):
        candidates, spellings = find_candidates(tweets, labels), tweets.vocabulary.spellings
        clues = clues_of(candidates, locate(candidates, tweets.vocabulary), spellings)
        names = [spellings.texts[spelling] for spelling in candidates.spelling]
        pairs = list(zip(names, (golds[events[event]] for event in candidates.event), strict=True))
        right = np.array([[is_among(name, gold[slot]) for slot in ("entities", "locations")] for name, gold in pairs])
        # The names that many posts use are the ones between which the choice is made.
        weights = np.sqrt(candidates.share) * [not gold.get("any_entity") for _, gold in pairs]
        yield Examples(clues, right, weights, groups[candidates.event])


def examples(data: Path) -> Examples:
    files = [(f"tweets/{name}", "tweets/gold", "") for name in ("cased", "lower")]
    files += [(f"streams/{name}", f"streams/{name}.gold", name) for name in STREAMS]
    parts: list[Examples] = []
    for name, gold, stream in files:
        posts = sorted(rows_in(data / f"{name}.jsonl"), key=lambda post: (post["created_at"], post["id"]))
        about = dict(line.split() for line in (data / f"{name}.labels.tsv").read_text().splitlines())
        golds = {event["event"]: event for event in rows_in(data / f"{gold}.jsonl")}
        parts += examples_in(posts, about, golds, stream)
        if name != "tweets/lower":
            parts += examples_in([post | {"text": post["text"].lower()} for post in posts], about, golds, stream)
    return Examples(*map(np.concatenate, zip(*(asdict(part).values() for part in parts), strict=True)))


def fit(found: Examples, without: Sequence[str] = ()) -> Chooser:
    """Several small networks, joined into one that gives the mean of their log odds."""
    kept = ~np.isin(found.groups, without) & (found.weights > 0)
    weights = found.weights[kept] / found.weights[kept].mean()
    networks = [
        MLPClassifier((UNITS,), alpha=PENALTY, batch_size=1024, learning_rate_init=0.01, max_iter=40, random_state=seed)
        for seed in range(NETWORKS)
    ]
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for network in networks:
            network.fit(found.clues[kept].astype(np.float32), found.right[kept], sample_weight=weights)
    return Chooser(
        hidden=np.hstack([network.coefs_[0] for network in networks]),
        hidden_bias=np.hstack([network.intercepts_[0] for network in networks]),
        output=np.vstack([network.coefs_[1] for network in networks]) / NETWORKS,
        output_bias=np.mean([network.intercepts_[1] for network in networks], axis=0),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    np.savez_compressed(FILE, **asdict(fit(examples(parser.parse_args().data))))


if __name__ == "__main__":
    main()
