"""Characters that the reader turns into triples in a second of one core, from text to decoded phrases.

python -m benchmarks.news.speed DATA [--articles N]
"""

import argparse
import resource
import time
from pathlib import Path

from extraction.languages.articles import Article, Floors
from extraction.languages.chinese.articles import ChineseArticles
from extraction.methods.news.settings import PRESETS
from training.news.data import read_rows, text_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--articles", type=int, default=2000, help="how many, spread evenly over the file")
    arguments = parser.parse_args()
    rows = read_rows(arguments.folder / "news/bulk.jsonl.gz")
    articles = [Article(text_of(row), len(row["title"])) for row in rows[:: max(len(rows) // arguments.articles, 1)]]
    threshold = PRESETS["default"].threshold
    reader, floors = ChineseArticles(), Floors(threshold, threshold)
    list(reader.phrase_triples(articles[:1], floors))  # Loads the network.
    started = time.process_time()
    triples = sum(map(len, reader.phrase_triples(articles, floors)))
    seconds = time.process_time() - started
    characters = sum(len(article.text) for article in articles)
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{characters:,} characters, {triples:,} triples, {characters / seconds:,.0f} a second, {megabytes} MB")


if __name__ == "__main__":
    main()
