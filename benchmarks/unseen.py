"""The tweet method's quality on collections that played no part in fitting its models or in choosing their cuts.

python -m benchmarks.unseen DATA_FOLDER [--seeds N] [--exports FOLDER]

Each stream, and each half of Events2012's days, is left out in turn. The judges and the chooser of names are fitted on
the rest, and then run on it.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from annotation.arithmetic.words import name_forms, name_key, stem
from benchmarks.inputs import Row, saved
from extraction.methods.lem import extended, findings
from extraction.methods.lem.grouping.judges import Judges
from extraction.methods.lem.naming.chooser import Chooser
from extraction.pipeline.findings import sentence_of
from training.posts import corpora, naming
from training.posts.corpora import Corpus
from training.posts.fit import LEAST, Course, grouped
from training.posts.labelled import HALVES, NOTHING, STREAMS, Collection, halves, stream
from training.posts.scores import Coverage, happening_of, stream_score
from training.posts.sources import rows_in
from training.posts.variants import afternoons, everyday, undated

FEWEST_POSTS = 10  # A happening with fewer in a collection need not be found there.


def left_out(data: Path, group: str) -> Iterator[Collection]:
    if group in STREAMS:
        whole = stream(data, group)
        yield from (whole, everyday(whole), undated(whole))
        return
    cased, lower, noisy = (halves(data, name)[HALVES.index(group)] for name in ("cased", "lower", "noisy"))
    yield from (cased, lower, noisy, undated(noisy), *afternoons(lower, 3))


def rows_found(corpus: Corpus, judges: Judges, chooser: Chooser) -> list[Row]:
    """As in an export, best first."""
    outcome = extended.conclude(corpus.pool, grouped(corpus, judges), LEAST, judges, lambda _: None, chooser)
    found = [finding for batch in findings.batches(corpus.pool.tweets, outcome, None) for finding in batch]
    posts = corpus.collection.posts
    return [
        {
            "key": finding.rank,
            "parent": finding.parent,
            "entity": finding.entity,
            "location": finding.location,
            "date": finding.date and str(finding.date),
            "keywords": finding.keywords,
            "score": finding.score,
            "headline": sentence_of(posts[finding.most_telling.document].text, finding.most_telling.spans),
            "first_reported": posts[finding.first_report or 0].time,
            "documents": [posts[evidence.document].id for evidence in finding.evidence],
        }
        for finding in sorted(found, key=lambda finding: finding.rank)
    ]


def has_right_slots(row: Row, gold: Row) -> bool:
    def is_accepted(slot: str, accepted: list[str]) -> bool:
        return not row[slot] or not name_forms(row[slot]).isdisjoint(map(name_key, accepted))

    return (
        bool(row["entity"] or row["location"])
        and (gold.get("any_entity") or is_accepted("entity", gold["entities"]))
        and is_accepted("location", gold["locations"])
        and (row["date"] in gold["dates"] or not row["first_reported"])  # Posts without times can give no date.
        and not set(map(stem, row["keywords"])).isdisjoint(map(stem, gold["keywords"]))
    )


def wanted_in(collection: Collection) -> set[str]:
    sizes = Counter(collection.labels[post.id] for post in collection.posts)
    return {label for label, size in sizes.items() if label != NOTHING and size >= FEWEST_POSTS}


def scores(rows: list[Row], collection: Collection, core: set[str], golds: dict[str, Row]) -> tuple[Coverage, Coverage]:
    """Found, and strict: the first row on a happening must also have its slots right."""
    about = [happening_of(row["documents"], collection) for row in rows]
    found, first_rows = stream_score(about, core), dict(reversed(list(zip(about, rows, strict=True))))
    right = sum(has_right_slots(first_rows[label], golds[label.split("/")[-1]]) for label in core & first_rows.keys())
    return found, found._replace(right=right)


def _added(parts: list[Coverage]) -> Coverage:
    return Coverage(*map(sum, zip(*parts, strict=True)))


def show(results: dict[tuple[str, str], list[tuple[Coverage, Coverage]]]) -> None:
    print("\n| Collection | Found P | R | F1 | Strict F1 | Right, given, wanted |\n|---|---|---|---|---|---|")
    totals = {key: [_added(list(column)) for column in zip(*pairs, strict=True)] for key, pairs in results.items()}
    for (name, variant), (found, strict) in sorted(totals.items()):
        figures = found.right / max(found.given, 1), found.right / found.wanted, found.f1, strict.f1
        print(f"| {name} {variant} |", *(f"{figure:.2f} |" for figure in figures), f"{tuple(found)} |")
    found_f1, strict_f1 = (mean(totals[name, ""][measure].f1 for name in STREAMS) for measure in (0, 1))
    print(f"\nThe streams' mean F1: found {found_f1:.3f}, strict {strict_f1:.3f}")


def main(data: Path, seeds: int, exports: Path | None) -> None:
    gold_files = [data / "tweets" / "gold.jsonl", *(data / "streams" / f"{name}.gold.jsonl" for name in STREAMS)]
    golds = {gold["event"]: gold for path in gold_files for gold in rows_in(path)}
    course, names = Course(data), naming.examples(data)
    results, real = defaultdict[tuple[str, str], list[tuple[Coverage, Coverage]]](list), Counter[bool]()
    for group in (*STREAMS, *HALVES):
        judges, chooser = course.fit(without=group), naming.fit(names, without=[group])
        print(f"Without {group}, the cuts are", {name: judge.cut for name, judge in judges._asdict().items()})
        for collection in left_out(data, group):
            name, variant = collection.name, collection.variant
            for seed in range(1 if variant else seeds):
                rows = rows_found(corpora.read(collection, course.tags, seed), judges, chooser)
                if exports:
                    saved(exports / f"{group}-{name}-{variant or seed}.jsonl".replace(" ", "-"), rows)
                if variant == "everyday":
                    real.update(happening_of(row["documents"], collection) != NOTHING for row in rows)
                elif group in STREAMS:
                    results[name, variant].append(scores(rows, collection, set(stream(data, name).core), golds))
                else:
                    events = [row for row in rows if row["parent"] is None]
                    results[name, variant].append(scores(events, collection, wanted_in(collection), golds))
    show(results)
    print(f"Of {real.total()} events in the streams' everyday tweets, {real[True]} are on a labelled happening.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=3, help="The sampler's, for whole collections. Counts are summed.")
    parser.add_argument("--exports", type=Path, help="A folder for the rows that are found.")
    main(**vars(parser.parse_args()))
