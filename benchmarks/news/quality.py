"""Cross-validated precision, recall and F1 of the news method: the tables of docs/news.md.

    python -m benchmarks.news.quality DATA_FOLDER MODELS_FOLDER

The models come from `benchmarks.news.fit`. Each article is scored by the one that was fitted without its fold.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from benchmarks.news.corpus import Row, find_events, learn_from, load_scorer
from benchmarks.news.labels import FOLDS, fold_of, read_rows, read_set, text_of
from extraction.languages.chinese.network import Model
from extraction.methods.news.ranking import LEVELS, Knowledge
from extraction.methods.news.settings import PRESETS, NewsSettings

Learned = tuple[Knowledge, list[str]]


class Benchmark:
    def __init__(self, folder: Path, models: Path, name: str) -> None:
        self.name, self.scorer = name, load_scorer(folder)
        self.rows, self.gold = read_set(folder, name)
        labelled = {gold["id"] for gold in self.gold}
        self.labelled = [row for row in self.rows if row["id"] in labelled]
        self.models = [Model.load(models / f"without-fold-{fold}.npz") for fold in range(FOLDS)]
        self.without_gold = Model.load(models / "without-gold.npz")

    def learn(self, rows: Sequence[Row], settings: NewsSettings, headlines: Sequence[str] = ()) -> Learned:
        # Headlines are read by a model that has seen no gold, so that none comes in through their counts.
        return learn_from(rows, self.without_gold, settings, headlines=headlines)

    def fold(self, number: int) -> list[Row]:
        return [row for row in self.labelled if fold_of(text_of(row)) == number]

    def together(self, settings: NewsSettings, learned: Learned) -> list[Row]:
        return [e for n, model in enumerate(self.models) for e in find_events(self.fold(n), model, settings, *learned)]

    def alone(self, settings: NewsSettings) -> list[Row]:
        learned = {row["id"]: self.learn([row], settings) for row in self.labelled}
        return [
            event
            for number, model in enumerate(self.models)
            for row in self.fold(number)
            for event in find_events([row], model, settings, *learned[row["id"]])
        ]

    def show(self, condition: str, events: list[Row]) -> None:
        scores = self.scorer.score_news(events, self.gold)
        cells = [f"{category} {s['p']:.2f} / {s['r']:.2f} / {s['f1']:.3f}" for category, s in scores.items()]
        print(self.name, condition, scores["all"]["counts"], *cells, sep=" | ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("models", type=Path)
    arguments = parser.parse_args()
    headlines = [row["title"] for row in read_rows(arguments.folder / "news/headlines.jsonl.gz")]
    print("set | condition | right/given found/wanted | precision / recall / F1")
    for name in ("four", "open"):
        benchmark = Benchmark(arguments.folder, arguments.models, name)
        for preset, settings in PRESETS.items():
            learned = benchmark.learn(benchmark.rows, settings)
            benchmark.show(preset, benchmark.together(settings, learned))
            for level in LEVELS:
                events = benchmark.together(replace(settings, **{f"{level}_level": False}), learned)
                benchmark.show(f"{preset} without the {level} level", events)
        default = PRESETS["default"]
        learned = benchmark.learn(benchmark.rows, default, headlines)
        benchmark.show("default with the extra headlines", benchmark.together(default, learned))
        if name == "four":
            learned = benchmark.learn(benchmark.labelled, default)
            benchmark.show("default on the labelled articles only", benchmark.together(default, learned))
            benchmark.show("default on each article alone", benchmark.alone(default))


if __name__ == "__main__":
    main()
