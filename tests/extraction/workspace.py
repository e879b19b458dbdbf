"""A workspace in memory, for trying a method without a database."""

import numpy as np

from extraction.pipeline.method import Documents
from extraction.pipeline.packing import pack, unpack


class MemoryWorkspace:
    def __init__(self, method, rows, settings=None, terms=(), headlines=(), cache=None):
        """Rows have `text`, and may have `title` and `time` (ISO, no zone). Evidence names rows by their position."""
        self.method, self.rows, self.settings = method, rows, settings or method.presets["default"]
        self.order = sorted(range(len(rows)), key=lambda i: (rows[i].get("time") or "~", rows[i].get("id", ""), i))
        self.shards = -(-len(rows) // method.shard_size)
        self.given_terms, self.given_headlines = list(terms), sorted(headlines)
        self.cache = {} if cache is None else cache
        self.handed_on, self.facts, self.findings = {}, {}, []

    def run(self):
        for stage in self.method.stages:
            for step in range(stage.steps(self)):
                stage.work(self, step)
        return sorted(self.findings, key=lambda finding: finding.rank)

    def documents(self, shard):
        ids = self.order[shard * self.method.shard_size : (shard + 1) * self.method.shard_size]
        rows = [self.rows[i] for i in ids]
        return Documents(
            ids=ids,
            texts=[f"{row['title']}\n{row['text']}" if row.get("title") else row["text"] for row in rows],
            title_lengths=[len(row.get("title") or "") for row in rows],
            times=np.array([row.get("time") or "NaT" for row in rows], dtype="datetime64[s]"),
        )

    def terms(self):
        return self.given_terms

    def headlines(self):
        return self.given_headlines

    def put(self, name, value):
        self.handed_on[name] = pack(value)

    def get(self, name, shape):
        return unpack(self.handed_on[name], shape)

    def cached(self, version, texts, compute):
        known = self.cache.setdefault(version, {})
        new = [text for text in dict.fromkeys(texts) if text not in known]
        known.update(zip(new, compute(new) if new else [], strict=True))
        return [known[text] for text in texts]

    def progress(self, fraction):
        assert 0 <= fraction <= 1

    def report(self, **facts):
        self.facts.update(facts)

    def emit(self, findings):
        self.findings.extend(findings)
