"""Parse unlabelled news with spaCy, to give the fitting script examples to start from.

    python -m benchmarks.news.parse DATA_FOLDER parses.jsonl

Needs spaCy and its zh_core_web_md model, which may be in an environment of their own: nothing else is imported.
"""

import argparse
import gzip
import json
import re
from collections.abc import Iterator
from pathlib import Path

SENTENCES_PER_ARTICLE = 4


def articles(path: Path) -> list[dict[str, str]]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def sentences(folder: Path) -> Iterator[str]:
    scored = {article["title"] for article in articles(folder / "news/four.jsonl.gz")}
    for article in articles(folder / "news/bulk.jsonl.gz"):
        if article["title"] not in scored:
            yield article["title"]
            # The first sentence is passed over, since its dateline misleads the parser.
            body = [s.strip() for s in re.findall(r"[^。！？\n]+。", article["body"])[1:] if 12 <= len(s) <= 110]
            yield from body[:SENTENCES_PER_ARTICLE]


def main() -> None:
    import spacy

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    model = spacy.load("zh_core_web_md", exclude=["ner", "attribute_ruler"])
    with arguments.output.open("w", encoding="utf-8") as output:
        for parse in model.pipe(filter(None, dict.fromkeys(sentences(arguments.folder))), batch_size=200):
            words = [(w.idx, w.idx + len(w), w.tag_, w.dep_, w.head.i) for w in parse]
            print(json.dumps({"text": parse.text, "words": words}, ensure_ascii=False), file=output)


if __name__ == "__main__":
    main()
