"""English news: sentences that were left out of fitting, and the cost of a character beside Chinese.

python -m benchmarks.news.english DATA [--speed]
"""

import argparse
import time
from collections import Counter
from pathlib import Path

import eventsite
from annotation.arithmetic.phrases import phrase_fits, trigger_fits
from benchmarks.inputs import Row, rows_in
from extraction.languages.articles import Floors, Triple
from extraction.languages.english.articles.reader import EnglishArticles
from extraction.methods.news.settings import PRESETS
from training.news.english.sources import Sources, lee_articles
from training.news.examples import Label

TIMED_CHARACTERS = 350_000  # About as many as the Lee corpus has.


def _fits(text: str, triple: Triple, label: Label) -> bool:
    subject, trigger, object_ = (
        "".join(text[start:end] for start, end in label.slots.get(slot, []))
        for slot in ("subject", "trigger", "object")
    )
    same_object = phrase_fits(triple.object.text, object_) if object_ else not triple.object.text
    return (
        same_object
        and trigger_fits(text[slice(*triple.trigger.span)], trigger)
        and phrase_fits(triple.subject.text, subject)
    )


def show_sentences(sources: Sources, name: str) -> None:
    """A minor label counts neither way, and a supposed one is not wanted."""
    tested, threshold = list(sources.labels(name, "test")), PRESETS["default"].threshold
    read = EnglishArticles().phrase_triples([article for article, _, _ in tested], Floors(threshold, threshold))
    counts: Counter[str] = Counter()
    for (article, (start, end), labels), triples in zip(tested, read, strict=True):
        wanted = [label for label in labels if not label.minor and "supposed" not in label.marks]
        counts["wanted"] += len(wanted)
        for triple in (triple for triple in triples if start <= triple.trigger.span[0] < end):
            fitting = next((label for label in labels if _fits(article.text, triple, label)), None)
            counts.update(given=not (fitting and fitting.minor), right=fitting in wanted)
    precision, recall = counts["right"] / counts["given"], counts["right"] / counts["wanted"]
    f1 = 2 * counts["right"] / (counts["given"] + counts["wanted"])
    print(f"{len(tested)} of {name}: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")


def microseconds_a_character(rows: list[Row], language: str) -> float:
    """Of a whole run in one process, once its models are loaded."""
    timed, characters = [], 0
    for row in rows:
        if characters < TIMED_CHARACTERS:
            timed.append(row)
            characters += len(row["title"]) + len(row.get("body", ""))
    eventsite.extract(timed[:20], "news", language=language, processes=1, progress=False)
    started = time.process_time()
    eventsite.extract(timed, "news", language=language, processes=1, progress=False)
    return 1e6 * (time.process_time() - started) / characters


def show_speed(data: Path) -> None:
    lee = [{"title": "", "body": article.text} for article in lee_articles().values()]
    kinds = {
        "headlines": (rows_in(data / "tweets/news.jsonl.gz"), rows_in(data / "news/headlines.jsonl.gz")),
        "articles": (lee, rows_in(data / "news/bulk.jsonl.gz")[::40]),
    }
    for kind, (english_rows, chinese_rows) in kinds.items():
        english, chinese = microseconds_a_character(english_rows, "en"), microseconds_a_character(chinese_rows, "zh")
        print(f"{kind}: English {english:.1f} µs a character, Chinese {chinese:.1f}, ratio {english / chinese:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--speed", action="store_true")
    arguments = parser.parse_args()
    if arguments.speed:
        show_speed(arguments.data)
    else:
        sources = Sources(arguments.data)
        for name in ("headlines", "articles"):
            show_sentences(sources, name)


if __name__ == "__main__":
    main()
