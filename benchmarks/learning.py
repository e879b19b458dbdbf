"""What a corpus learns from verdicts on the first rows of its list.

The judge is simulated. It has a fixed taste, such as no sport, or answers as the gold does. Articles are imported
without their category, which would give the taste away.
"""

from benchmarks import product  # isort: skip

import gzip
import json
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from django.db.models import F

from annotation.arithmetic.outcomes import Result
from annotation.judging.verdicts import Judgment, judge
from annotation.learning import learn
from annotation.scoring.scores import assessment_of
from eventsite.errors import Refusal
from eventsite.first_account import first_account
from extraction.models import Event, Run

ROWS = 100
ARTICLES = 2_000
# Gold events of the tweets that are about sport, model-labelled from their summaries.
SPORT = {"3", "4", "5", "6", "7", "21", "23", "25", "27", "29", "30", "31", "33", "83", "92", "99", "107", "108", "109"}
SPORT |= {"115", "117", "121", "246", "352", "353"}

Taste = Callable[[Event], bool]  # Whether the event is wanted.


def listed(run: Run) -> Iterator[Event]:
    """The rows of the list: one for each story."""
    return run.events.filter(rank=F("story")).order_by("rank").iterator()


def documents_of(event: Event) -> list[str]:
    return list(event.mentions.order_by("position").values_list("document__external_id", flat=True))


def rerun_after(run: Run, answers: dict[int, bool]) -> Run:
    """Judge these events in place of any earlier verdicts, learn, and run again."""
    corpus, user = run.corpus, first_account()
    corpus.verdicts.all().delete()
    corpus.rankings.update(in_use=False)
    for event, wanted in answers.items():
        judge(corpus, user, event, Judgment("correct" if wanted else "wrong"))
    try:
        ranking = learn(corpus, user)
    except Refusal as refusal:
        print(f"  {refusal}")
        return run
    print(f"  {'Used' if ranking.gains else 'Not used'}: {ranking.trial}")
    return product.run_on(corpus) if ranking.gains else run


def follow_taste(name: str, run: Run, is_wanted: Taste, judged: int = ROWS) -> None:
    print(name)
    first = [event for event, _ in zip(listed(run), range(judged), strict=False)]
    rerun = rerun_after(run, {event.pk: is_wanted(event) for event in first})
    seen = {event.key for event in first}
    unwanted = []
    for each in (run, rerun):
        rest = (event for event in listed(each) if event.key not in seen)
        following = [event for event, _ in zip(rest, range(judged), strict=False)]
        unwanted.append(f"{sum(not is_wanted(event) for event in following)} of {len(following)}")
    print(f"  Unwanted among the next rows: {unwanted[0]} before, {unwanted[1]} after")
    if rerun != run:
        rerun.job.delete()


def follow_gold(name: str, run: Run) -> None:
    """Half of the events that the gold decides are judged, and precision is taken on the first half of the rest."""
    print(name)
    run.corpus.verdicts.all().delete()
    keys = dict(run.events.values_list("pk", "key"))
    measure = assessment_of(run).main
    right = {keys[outcome.candidate.id]: outcome.result is Result.RIGHT for outcome in measure.counted()}
    if measure.rest is Result.WRONG:
        right = {key: right.get(key, False) for key in run.events.filter(parent=None).values_list("key", flat=True)}
    judged = set(random.Random(0).sample(sorted(right), min(ROWS, len(right) // 2)))
    rerun = rerun_after(run, {pk: right[key] for pk, key in keys.items() if key in judged})
    precisions = []
    for each in (run, rerun):
        rest = [
            key for key in each.events.order_by("rank").values_list("key", flat=True) if key in right.keys() - judged
        ]
        first_half = rest[: len(rest) // 2]
        precisions.append(f"{sum(right[key] for key in first_half)} of {len(first_half)}")
    print(f"  Right in the first half of the unjudged: {precisions[0]} before, {precisions[1]} after")


def read(path: Path) -> list[dict[str, Any]]:
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as lines:
        return [json.loads(line) for line in lines]


def corpus_from(rows: Sequence[dict[str, Any]], kind: str, gold: Sequence[Path] = ()) -> Any:
    path = product.HOME / "documents.jsonl"
    path.write_text("\n".join(json.dumps({**row, "category": None}) for row in rows))
    return product.corpus_of(path, kind, gold)


def _fresh_sample(articles: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The first sample served to choose the model, and so did `four`. This is another, with no article of those."""
    chosen_on = {row["id"] for row in random.Random(0).sample(articles, ARTICLES)}
    return random.Random(1).sample([row for row in articles if row["id"] not in chosen_on], ARTICLES)


def on_news(folder: Path) -> None:
    reserved = set((folder / "reserved.txt").read_text().split())
    four = [row for row in read(folder / "four.jsonl.gz") if row["id"] not in reserved]
    taken = reserved | {row["id"] for row in four}
    others = [row for row in read(folder / "bulk.jsonl.gz") if row["id"] not in taken and row.get("category")]
    articles = _fresh_sample(others)
    categories = {row["id"]: row["category"] for row in articles}
    run = product.run_on(corpus_from(articles, "articles"))
    for unwanted in ("sports", "economy", "politics", "world"):

        def is_wanted(event: Event, unwanted: str = unwanted) -> bool:
            return categories[documents_of(event)[0]] != unwanted

        follow_taste(f"News, no {unwanted}", run, is_wanted)
    follow_gold("News, by the gold", product.run_on(corpus_from(four, "articles", [folder / "four.gold.jsonl"])))


def on_posts(folder: Path) -> None:
    label_files = [folder / f"{name}.labels.tsv" for name in ("noisy", "lower")]
    labels = dict(line.split() for path in label_files for line in path.read_text().splitlines())
    posts = [row for name in ("noisy", "lower") for row in read(folder / f"{name}.jsonl")]
    run = product.run_on(corpus_from(posts, "tweets", [folder / "gold.jsonl", *label_files]))

    def is_wanted(event: Event) -> bool:
        [(about, _)] = Counter(labels.get(post) for post in documents_of(event)).most_common(1)
        return about not in SPORT

    # The next rows must not be all that are left, or no order could change what is among them.
    follow_taste("Posts, no sport", run, is_wanted, judged=min(ROWS, run.story_count * 2 // 5))
    follow_gold("Posts, by the gold", run)


def main() -> None:
    folder = product.data_folder(__doc__)
    on_posts(folder / "tweets")
    on_news(folder / "news")


if __name__ == "__main__":
    main()
