"""Two runs side by side."""

from typing import Any

from django.core.cache import cache
from msgspec import Struct

from annotation.candidates import candidates
from annotation.models import GoldEvent
from annotation.scoring.scores import Scores, assessment_of, summarise
from annotation.scoring.standard import Standard
from eventsite import bulk
from eventsite.errors import Refusal
from eventsite.web.paging import PAGE_SIZE, Page
from extraction.exploring.reading import events_at, places
from extraction.models import Run

CONDITIONS = ("preset", "since", "until", "document_count", "time_zone")
CHANGES = ("gained", "lost")


class Difference(Struct):
    name: str
    a: Any
    b: Any


class Comparison(Struct):
    a: Scores
    b: Scores
    differences: list[Difference]
    gold_gained: list[GoldEvent]  # Found by b and not by a.
    gold_lost: list[GoldEvent]


def compare(a: Run, b: Run) -> Comparison:
    _require_comparable(a, b)
    standard = Standard(a.corpus)
    first, second = assessment_of(a, standard), assessment_of(b, standard)
    before, after = first.main.found().keys(), second.main.found().keys()
    golds = GoldEvent.objects.in_bulk(before ^ after)
    return Comparison(
        summarise(a, first, standard),
        summarise(b, second, standard),
        _differences(_conditions(a), _conditions(b)),
        [golds[pk] for pk in sorted(after - before)],
        [golds[pk] for pk in sorted(before - after)],
    )


def changed_events(a: Run, b: Run, change: str, cursor: str | None, size: int = PAGE_SIZE) -> tuple[int, Page[Any]]:
    """How many events b has gained or lost against a, and a page of them, best first."""
    _require_comparable(a, b)
    if change not in CHANGES:
        raise Refusal(f"change must be one of: {', '.join(CHANGES)}.")
    run, other = (b, a) if change == "gained" else (a, b)
    # A run's events change only by being deleted. The times tell runs apart that share an id after a restore.
    name = "/".join(f"{one.pk}@{one.job.created_at.timestamp()}:{one.edition}" for one in (run, other))
    ranks = cache.get_or_set(f"only-in/{name}", lambda: _only_in(run, other), 3600) or []
    page = places(len(ranks), cursor, size)
    return len(ranks), Page(events_at(run, [ranks[place] for place in page]), page.next, page.previous)


def _require_comparable(a: Run, b: Run) -> None:
    if a.corpus_id != b.corpus_id or not (a.is_done and b.is_done):
        raise Refusal("Only two finished runs of one corpus can be compared.")


def _only_in(run: Run, other: Run) -> list[int]:
    """The ranks of the events for which the other run has none with the same key, nor one that says the same."""
    ranks = _with_keys_of_their_own(run, other)
    said_there = {one.claim.key for one in candidates(other, _with_keys_of_their_own(other, run))} if ranks else set()
    if not said_there:
        return sorted(ranks.values())
    return [ranks[one.id] for one in candidates(run, ranks) if one.claim.key not in said_there]


def _with_keys_of_their_own(run: Run, other: Run) -> dict[int, int]:
    """Ranks by id."""
    query = """SELECT id, rank FROM extraction_event event WHERE run_id = %s
               AND NOT EXISTS (SELECT FROM extraction_event other WHERE run_id = %s AND other.key = event.key)"""
    return dict(bulk.select(query, [run.pk, other.pk]))


def _conditions(run: Run) -> dict[str, Any]:
    query = "SELECT jsonb_array_length(terms), left(md5(terms::text), 6) FROM extraction_snapshot WHERE run_id = %s"
    [(entries, digest)] = bulk.select(query, [run.pk])
    return {
        **{name: getattr(run, name) for name in CONDITIONS},
        **run.settings,
        "learnt_ranking": run.ranking_id,
        "more_headlines": bool(run.last_title),
        "dictionaries": f"{entries:,} entries (state {digest})" if entries else "No entries",
        **{f"{library} version": version for library, version in run.versions.items()},
    }


def _differences(a: dict[str, Any], b: dict[str, Any]) -> list[Difference]:
    return [Difference(name, a.get(name), b.get(name)) for name in a | b if a.get(name) != b.get(name)]
