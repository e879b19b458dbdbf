"""What every language does alike in filling the channels of `extraction.languages.posts`."""

from collections.abc import Callable, Collection

import numpy as np

from eventsite.errors import Refusal
from extraction.languages.posts import Field, Known, Places, Use
from extraction.languages.settings import PostSettings
from extraction.pipeline.arrays import offsets_of
from extraction.pipeline.documents import ShardSize
from extraction.pipeline.fingerprints import reading_version
from extraction.pipeline.stages import Pipeline, Preparation, Stage
from extraction.pipeline.workspace import Channel, Workspace
from extraction.places.gazetteer import NOWHERE, gazetteer

KeywordsIn = Callable[[list[str]], list[list[int]]]  # The keywords that are words of each name.
TYPES = {"person": Known.PERSON, "organisation": Known.ORGANISATION, "place": Known.PLACE, "outlet": Known.OUTLET}
COUNTS = Channel("posts/counts", tuple[int, int])  # A shard's posts, and those of them that are in the language.


def _preparation_key(settings: PostSettings) -> object:
    return settings.names, settings.min_count, reading_version()


def reading_pipeline(stages: list[Stage[PostSettings]], libraries: list[str]) -> Pipeline[PostSettings]:
    """All of it is kept for the next run, unless the settings that it reads have changed."""
    preparation = Preparation(len(stages), _preparation_key)
    return Pipeline(stages=stages, shard_size=ShardSize(10_000), libraries=libraries, preparation=preparation)


def check_corpus(workspace: Workspace[PostSettings], language: str) -> None:
    """Refuses a run that can find nothing, and reports the posts in other languages. Its stage needs `COUNTS`."""
    counts = list(workspace.every(COUNTS))
    posts, read = sum(count for count, _ in counts), sum(count for _, count in counts)
    if not read:
        raise Refusal(f"None of the {posts:,} posts is in {language}, the language that they are read in.")
    if workspace.settings.names == "news" and not any(term.kind == "names" for term in workspace.terms()):
        raise Refusal(
            "Names are to come from news, but the corpus has no dictionary of names. Build one, or choose both."
        )
    workspace.report(skipped={f"not {language}": posts - read} if read < posts else {})


def date_field(stated: np.ndarray, times: np.ndarray) -> Field:
    """`stated` has rows of post, start, end and day. A post that states no day has the one that it was posted on."""
    silent = np.setdiff1d(np.flatnonzero(~np.isnat(times)), stated[:, 0])
    no_span = np.zeros_like(silent)
    posting_days = times[silent].astype("datetime64[D]").view(np.int64)
    both = np.concatenate([stated, np.column_stack([silent, no_span, no_span, posting_days])])
    in_order = both[np.argsort(both[:, 0], kind="stable")]
    posts, starts, ends, days = in_order.astype(np.int32).T.copy()
    offsets = offsets_of(np.bincount(posts, minlength=len(times))).astype(np.int32)
    return Field(offsets, days, starts, ends, (ends == 0) * np.uint8(Use.POSTED))


def places_with_homes(
    names: list[str], rows: list[int], counts: np.ndarray, blocked: Collection[str], keywords_in: KeywordsIn
) -> Places:
    """The places that are named, with their `rows` in the gazetteer, followed by those that they only lie in."""
    known, names, rows = gazetteer(), list(names), list(rows)
    numbers = {row: number for number, row in reversed(list(enumerate(rows)))}
    # A name that a person has blocked must not come back as the home of a town.
    barred = {known.readings[key][0] for key in blocked if key in known.readings}
    parents = []
    for row in rows:  # The list grows as the places above are reached.
        homes = [place for place in known.lineage(row)[1:] if known.levels[place] != "continent"]
        allowed = (place for place in homes if place not in barred and known.names[place].lower() not in blocked)
        above = next(allowed, NOWHERE)
        if above != NOWHERE and above not in numbers:
            numbers[above] = len(rows)
            rows.append(above)
            names.append(known.names[above])
        parents.append(numbers[above] if above != NOWHERE else -1)
    levels = [known.levels[row] if row != NOWHERE else "other" for row in rows]
    ids = [known.ids[row] if row != NOWHERE else "" for row in rows]
    counts = np.pad(counts, (0, len(names) - len(counts)))
    return Places(names, ids, levels, np.array(parents, np.int32), counts, keywords_in(names))
