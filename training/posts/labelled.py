"""The labelled collections of posts."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from training.posts import sources
from training.posts.sources import Post

NOTHING = "-"  # The label of a post on no happening. Any other is "event" or "event/development".
STREAMS = ("boston", "queensland", "sandy")
# Events2012's corpora share days and events, so all of them are cut at one hour at which no large event is live.
HALVES, HALFWAY = ("early October", "late October"), "2012-10-16T12:00:00"
UNSCORED = "unscored"


@dataclass
class Collection:
    name: str
    group: str  # Collections that share posts or events are in one group, and are left out together.
    posts: list[Post]
    labels: dict[str, str]  # By post id. A post that is missing here is not labelled.
    variant: str = ""
    core: frozenset[str] = frozenset()  # In a stream, the labels of the happenings that must be found.

    def varied(self, variant: str, posts: list[Post]) -> "Collection":
        return Collection(self.name, self.group, posts, self.labels, variant)


def _labels_in(path: Path) -> dict[str, str]:
    return dict(line.split() for line in path.read_text().splitlines())


def stream(data: Path, name: str) -> Collection:
    folder = data / "streams"
    golds = sources.rows_in(folder / f"{name}.gold.jsonl")
    parents = {gold["event"]: gold["parent"] for gold in golds}

    def with_its_event(happening: str) -> str:
        event = happening
        while parents.get(event):
            event = parents[event]
        return happening if event == happening else f"{event}/{happening}"

    labels = {post: with_its_event(label) for post, label in _labels_in(folder / f"{name}.labels.tsv").items()}
    core = frozenset(with_its_event(gold["event"]) for gold in golds if gold["core"])
    return Collection(name, name, sources.tweets_in(folder / f"{name}.jsonl"), labels, core=core)


def halves(data: Path, name: str) -> list[Collection]:
    """An event goes whole to the half that most of its posts are in."""
    posts = sources.tweets_in(data / "tweets" / f"{name}.jsonl")
    labels = _labels_in(data / "tweets" / f"{name}.labels.tsv")
    is_late = {post.id: str(post.time) >= HALFWAY for post in posts}
    lead = Counter[str]()
    for post in posts:
        lead[labels[post.id]] += 1 if is_late[post.id] else -1
    is_late |= {post: lead[label] > 0 for post, label in labels.items() if label != NOTHING}
    return [
        Collection(name, group, [post for post in posts if is_late[post.id] == late], labels)
        for late, group in enumerate(HALVES)
    ]


def unscored(data: Path) -> list[Collection]:
    """The model-labelled clusters of other disasters, and of a day's headlines."""
    lines = (sources.LABELS / "happenings.tsv").read_text().splitlines()
    labels = {post: label for label, *posts in map(str.split, lines) for post in posts}
    named = sources.crises(data) | {"headlines": sources.headlines(data)}
    return [Collection(name, UNSCORED, posts, labels) for name, posts in named.items()]
