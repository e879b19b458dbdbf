"""The paper's two tables and its figure, scored by the product. `benchmarks.unseen` has the figures on unseen data.

python -m benchmarks.tweets DATA_FOLDER     prints the tables and writes docs/tweets-events.svg
"""

from benchmarks import product  # isort: skip

from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import mean
from typing import Any

from annotation.scoring.assessment import STRICT, WITH_KEYWORDS, WITHOUT_KEYWORDS
from annotation.scoring.scores import Scores, scores_of
from corpora.models import Corpus

SEEDS = range(5)
SWEPT = (10, 25, 50, 75, 100, 150)
FIGURE = Path(__file__).parent.parent / "docs" / "tweets-events.svg"
COLOURS = {"Precision": "#2f6fde", "Recall": "#d9730d", "F1": "#1a9850"}


def scored(corpus: Corpus, preset: str = "default", **settings: Any) -> list[Scores]:
    seeds = SEEDS[:1] if preset == "twical" else SEEDS  # TwiCal draws no lots.
    return [scores_of(product.run_on(corpus, preset, seed=seed, **settings)) for seed in seeds]


def average(runs: list[Scores], figure: Callable[[Scores], float | None]) -> float:
    return mean(figure(run) or 0 for run in runs)


def prf(runs: list[Scores], measure: str) -> list[float]:
    return [
        average(runs, lambda run: run.measures[measure].precision.value),
        average(runs, lambda run: run.measures[measure].recall.value),
        average(runs, lambda run: run.measures[measure].f1),
    ]


def table(title: str, heads: str, rows: Iterable[Iterable[str | float]]) -> None:
    print(f"\n{title}\n\n| {heads} |\n{'|---' * (heads.count('|') + 1)}|")
    for row in rows:
        print("|", " | ".join(cell if isinstance(cell, str) else f"{cell:.2f}" for cell in row), "|", flush=True)


def both_tuples(name: str, runs: list[Scores]) -> list[str | float]:
    return [name, *prf(runs, WITHOUT_KEYWORDS), *prf(runs, WITH_KEYWORDS), prf(runs, STRICT)[2]]


def panel(title: str, left: int, points: list[list[float]]) -> str:
    xs = [left + 40 + 300 * events // SWEPT[-1] for events in SWEPT]
    parts = [f'<text x="{left + 190}" y="18" font-weight="bold">{title}</text><text x="{left + 190}" y="268">E</text>']
    parts += [f'<text x="{x}" y="250">{events}</text>' for x, events in zip(xs, SWEPT, strict=True)]
    for level in (0, 0.25, 0.5, 0.75, 1):
        y = 230 - 200 * level
        parts.append(f'<path d="M{left + 40} {y}h300" stroke="#ddd"/><text x="{left + 20}" y="{y + 4}">{level}</text>')
    for n, (name, colour) in enumerate(COLOURS.items()):
        line = " ".join(f"{x},{230 - 200 * values[n]:.0f}" for x, values in zip(xs, points, strict=True))
        parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
        parts.append(f'<text x="{left + 300}" y="{192 + 15 * n}" fill="{colour}">{name}</text>')
    return "\n".join(parts)


def sweep_over_events(corpus: Corpus) -> None:
    curves = {
        "paper preset, ξ rule off": [prf(scored(corpus, "paper", events=n, xi=0), WITH_KEYWORDS) for n in SWEPT],
        "default preset": [prf(scored(corpus, events=n), WITH_KEYWORDS) for n in SWEPT],
    }
    rows: list[list[str | float]] = [[name, *(f1 for _, _, f1 in points)] for name, points in curves.items()]
    table("F1 over E", " | ".join(["E", *map(str, SWEPT)]), rows)
    panels = "\n".join(panel(name, 370 * n, points) for n, (name, points) in enumerate(curves.items()))
    FIGURE.write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 740 280" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle">\n<rect width="740" height="280" fill="#fff"/>\n{panels}\n</svg>\n',
        encoding="utf-8",
    )


def main() -> None:
    folder = product.data_folder(__doc__) / "tweets"
    cased = product.corpus_of(folder / "cased.jsonl", "tweets", [folder / "gold.jsonl", folder / "cased.labels.tsv"])
    product.add_names(cased, product.corpus_of(folder / "news.jsonl.gz", "articles"))
    heads = "P | R | F1 | P with keywords | R | F1 | Strict F1"
    methods = {
        "TwiCal": scored(cased, "twical"),
        "TwiCal, E = 50": scored(cased, "twical", events=50),
        "paper": scored(cased, "paper"),
        "paper, ξ rule off": scored(cased, "paper", xi=0),
        "default": scored(cased),
    }
    table("Table 1", f"Method | {heads}", (both_tuples(*pair) for pair in methods.items()))
    sources = (
        both_tuples(f"{preset}, {names}", scored(cased, preset, names=names, xi=0))
        for preset in ("paper", "default")
        for names in ("tagger", "news", "both")
    )
    table("Table 2", f"Preset and names | {heads}", sources)
    sweep_over_events(cased)


if __name__ == "__main__":
    main()
