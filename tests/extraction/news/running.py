from extraction.methods.news.method import NEWS
from extraction.pipeline.findings import Slot
from tests.extraction.running import memory_run


def run(rows, preset="default", **options):
    """The findings of a whole run, and what it reported. A row may be just a text."""
    whole = memory_run(NEWS, [{"text": row} if isinstance(row, str) else row for row in rows], preset, **options)
    return whole.run(), whole.facts


def triple(finding):
    return finding.entity, finding.trigger, finding.object


def triples(text, **options):
    return {triple(finding) for finding in run([text], **options)[0]}


def event(text, trigger, time=None, **options):
    """The one finding with this trigger, however low it scores, with only the date and place of its own sentence."""
    findings, _ = run([{"text": text, "time": time}], threshold=0.0, **options)
    [found] = [finding for finding in findings if finding.trigger == trigger]
    slots = found.evidence[0].spans[::3]
    found.date = found.date if Slot.DATE in slots else None
    found.location = found.location if Slot.LOCATION in slots else ""
    return found
