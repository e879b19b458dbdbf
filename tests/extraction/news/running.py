import msgspec

from extraction.languages.chinese.tokens import Tokens
from extraction.methods.news.method import METHOD
from tests.extraction.workspace import MemoryWorkspace


def run(rows, preset="default", terms=(), headlines=(), method=METHOD, cache=None, **settings):
    """The findings of a whole run, and what it reported. A row may be just a text."""
    rows = [{"text": row} if isinstance(row, str) else row for row in rows]
    chosen = msgspec.structs.replace(METHOD.presets[preset], **settings)
    workspace = MemoryWorkspace(method, rows, chosen, terms, headlines, cache)
    return workspace.run(), workspace.facts


def triple(finding):
    return finding.entity, finding.keywords[0], finding.object


def triples(text, **options):
    return {triple(finding) for finding in run([text], **options)[0]}


def event(text, trigger, time=None, **options):
    """The one finding with this trigger, however low it scores."""
    findings, _ = run([{"text": text, "time": time}], threshold=0.0, **options)
    [found] = [finding for finding in findings if finding.keywords == [trigger]]
    return found


def tagged(*texts):
    """Tokens from texts that are segmented already: "甲/nr 访问/v 乙/ns"."""
    words = [[*(tuple(word.split("/")) for word in text.split()), ("\n", "end")] for text in texts]
    return Tokens.of(words, [0] * len(texts), lambda word: [word])
