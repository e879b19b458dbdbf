"""The documents that a gold file names by the user's own ids."""

import re
from collections.abc import Collection

from annotation.gold.content import distinct
from annotation.gold.intake.events import Intake
from annotation.gold.reading import as_typed
from eventsite import bulk
from eventsite.errors import Refusal

ROUNDED = re.compile(r"\d[.,]?\d*e\+?\d+", re.IGNORECASE)
BY_NAME = """SELECT external_id, array_agg(id ORDER BY id) FROM corpora_document
             WHERE corpus_id = %s AND external_id = ANY(%s) GROUP BY 1"""


def documents_named(intake: Intake, names: Collection[str], noun: str) -> dict[str, list[int]]:
    """The corpus's documents under each of the ids that it knows."""
    typed = {name: as_typed(name) for name in names}
    stored = dict(bulk.select(BY_NAME, [intake.corpus.pk, list({*typed, *typed.values()})]))
    ids = {name: found for name in typed if (found := stored.get(name) or stored.get(typed[name]))}
    missing = distinct(name for name in names if name not in ids)
    if rounded := next(filter(ROUNDED.fullmatch, missing), None):
        raise Refusal(f"A spreadsheet has rounded the {noun} id {rounded}. Save the ids as text.")
    if missing and not ids:
        raise Refusal(f"This corpus has none of the {noun}s named, such as “{missing[0][:40]}”. Import them first.")
    if missing:
        intake.note(f"Left out: {len(missing):,} {noun}s that this corpus lacks", missing)
    return ids
