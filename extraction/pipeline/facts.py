from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any


def gather(reports: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """What a run's steps reported, as one: `skipped` counts add up, `notes` collect, and otherwise the last wins."""
    facts: dict[str, Any] = {}
    skipped: Counter[str] = Counter()
    notes: list[str] = []
    for report in reports:
        facts.update(report)
        skipped.update(report.get("skipped", {}))
        notes += report.get("notes", [])
    return facts | {"skipped": dict(+skipped), "notes": list(dict.fromkeys(notes))}
