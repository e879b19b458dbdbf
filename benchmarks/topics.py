"""BERTopic with its default settings, which `benchmarks.stream` runs in an environment that has it.

python benchmarks/topics.py TWEETS.jsonl TOPICS.json     writes each topic's tweet ids, the largest topic first
"""

import json
import sys
from collections import defaultdict
from pathlib import Path

from bertopic import BERTopic

OUTLIERS = -1

if __name__ == "__main__":
    source, output = map(Path, sys.argv[1:])
    tweets = [json.loads(line) for line in source.read_bytes().splitlines()]
    topics, _ = BERTopic().fit_transform([tweet["text"] for tweet in tweets])
    ids = defaultdict(list)
    for tweet, topic in zip(tweets, topics, strict=True):
        ids[topic].append(tweet["id"])
    output.write_text(json.dumps([ids[topic] for topic in sorted(ids) if topic != OUTLIERS]))
