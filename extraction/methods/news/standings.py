"""The order of a whole run's events, and the story that each belongs to."""

import hashlib
import itertools
import math
import re
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from rapidfuzz.distance import LCSseq

from extraction.languages.articles import Triple
from extraction.methods.news.editing import EditedArticle
from extraction.methods.news.likeness import STORY_DAYS, UNDATED, Brief
from extraction.methods.news.linear import Features, Linear
from extraction.methods.news.main_events import Page
from extraction.methods.news.reading import Desk
from extraction.methods.news.stories import group

NOT_LETTERS = re.compile(r"[\W_]+")
# An event's importance is its tier plus a fraction. The paper's triples are all in the lowest.
OTHER_TRIPLE, OTHER_MAIN_EVENT, STORY_HEAD = range(3)
LEAST_WEIGHT = 0.01
HEAD_BASE = 0.5  # Added to a weight and to a share of echoes, so that where those are nil the surest heads a story.
OPENINGS_COMPARED = 20
LEAST_ABRIDGED = 5  # Letters. Shorter objects, such as 会议, are part of too many others.
WORDINGS_COMPARED = 200  # With one subject and trigger. It bounds the work on a story.
LEAST_DOUBTFUL = 0.1  # Commentary that is this likely to be a report is grouped too.


class Lead(Struct, array_like=True, gc=False):
    """A main event, as ranking needs it."""

    row: int  # Among the triples of its shard or, once shards are joined, of the run.
    chance: float  # That its article reports an event, and that this is it.
    is_reported: bool  # If not, it may join the story of others, but is no main event.
    object: str  # The whole phrase, of which the brief has only the name.
    brief: Brief


class Summary(Struct):
    """Columns with a row for each triple of a shard, and its main events."""

    merit: np.ndarray  # What orders the triples that are no main events.
    key: np.ndarray  # The same for triples that say the same.
    day: np.ndarray  # The event's, or else the article's.
    document: np.ndarray
    leads: list[Lead]


class Standing(Struct):
    """Columns with a row for each triple of a shard."""

    rank: np.ndarray
    story: np.ndarray
    size: np.ndarray
    first_report: np.ndarray  # The earliest document of its story.
    importance: np.ndarray
    weight: np.ndarray  # Of a main event's story; 0 for other triples.


def _key(desk: Desk, triple: Triple, article: str) -> bytes:
    """A subject that names nobody says the same only within its own article, as does an object that is a reference."""
    subject, trigger, object_ = desk.plain_words(triple)
    who = triple.subject_name.text and desk.reader.plain(triple.subject_name.text)
    whom = triple.object_name.text and desk.reader.plain(triple.object_name.text)
    is_vague = not who or (not whom and desk.clues.reference(object_))
    scope = article if is_vague and desk.settings.candidates == "phrases" else ""
    deed = desk.wording.first_synonym.get(trigger, trigger)
    said = f"{scope}|{_bare(who or subject)}|{deed}|{_bare(whom or object_)}|{triple.negated}|{triple.planned}"
    return hashlib.blake2b(said.encode(), digest_size=8).digest()


def _bare(name: str) -> str:
    """Without quotation marks and the like. An amount keeps its point."""
    return name if name.isalnum() or name[:1].isdigit() else NOT_LETTERS.sub("", name)


def lead_of(desk: Desk, page: Page, edited: EditedArticle, first_row: int) -> Lead:
    article, main, plain = edited.article, edited.main, desk.reader.plain
    assert main
    triple = article.triples[main.row]
    subject, trigger, object_ = desk.plain_words(triple)
    day = triple.day or main.day
    headline = page.headline or subject + trigger + object_  # Without one, the main event stands in.
    places = [page.plain_text[one.start : one.end] for one in article.opening.places if one.start < page.title_length]
    brief = Brief(
        published=article.published.toordinal() if article.published else UNDATED,
        day=day.toordinal() if day else 0,
        headline_words=article.opening.headline_words or desk.clues.meaningful_words(headline),
        lead_words=article.opening.lead_words,
        headline=headline,
        lead=page.lead,
        headline_places=list(map(_stem, places)),
        subject=plain(triple.subject_name.text) or subject,
        trigger=desk.wording.first_synonym.get(trigger, trigger),
        object=plain(triple.object_name.text) or object_,
        negated=triple.negated,
        planned=triple.planned,
        place=plain(triple.place.text or main.place),
        type=article.types[main.row],
        weight=main.weight,
    )
    return Lead(first_row + main.row, main.chance * main.reporting, main.is_reported, object_, brief)


def _stem(place: str) -> str:
    """Without its last letter, which may only say what kind of place it is: 广东省."""
    return place[:-1] if len(place) > 2 else place


def summarise(
    desk: Desk, pages: Sequence[Page], edited: Sequence[EditedArticle], ids: list[int], shard: int
) -> Summary:
    as_published = desk.settings.candidates == "words"
    merits: list[float] = []
    keys, days, documents, leads = [], [], [], []
    for page, one in zip(pages, edited, strict=True):
        article, main = one.article, one.main
        if main and main.reporting >= LEAST_DOUBTFUL and not as_published:
            leads.append(lead_of(desk, page, one, len(merits)))
        for row, triple in enumerate(article.triples):
            is_first = main is not None and main.row == row
            day = triple.day or (main.day if main and is_first else None) or article.published
            merits.append(triple.probability if as_published else _merit(triple, one, is_first))
            keys.append(_key(desk, triple, f"{shard}/{article.row}"))
            days.append(day.toordinal() if day else UNDATED)
            documents.append(ids[article.row])
    key = np.frombuffer(b"".join(keys), np.int64)
    return Summary(np.array(merits, float), key, np.array(days, np.int64), np.array(documents, np.int64), leads)


def _merit(triple: Triple, edited: EditedArticle, is_first: bool) -> float:
    """A triple matters as much as its article does, if it is right."""
    main = edited.main
    worth = LEAST_WEIGHT + (max(main.weight, 0) * main.reporting if main else 0)
    return worth * (1.0 if is_first else triple.probability * (1 - LEAST_WEIGHT))


def story_features(leads: Sequence[Lead]) -> Features:
    weights = [lead.brief.weight for lead in leads]
    return {
        "bias": 3.0,
        "mean weight": 3 * sum(weights) / len(weights),
        "most weight": 3 * max(weights),
        "articles": math.log(len(leads)),
    }


def standings(
    shards: Sequence[Summary], models: dict[str, Linear], progress: Callable[[float], None] = lambda fraction: None
) -> list[Standing]:
    merit, key, day, document = (
        np.concatenate([getattr(shard, name) for shard in shards]) for name in ("merit", "key", "day", "document")
    )
    starts = np.cumsum([0, *(len(shard.merit) for shard in shards)])
    leads = [
        replace(lead, row=start + lead.row)
        for start, shard in zip(starts.tolist(), shards, strict=False)
        for lead in shard.leads
    ]
    groups = defaultdict(list)
    for lead, first in zip(leads, group([lead.brief for lead in leads], models["pair"], progress), strict=True):
        groups[first].append(lead)
    stories = [story for story in groups.values() if any(lead.is_reported for lead in story)]
    reports = [[lead for lead in story if lead.is_reported] for story in stories]

    tier, weight = np.full(len(merit), OTHER_TRIPLE), np.zeros(len(merit))
    _rank_stories(reports, models["story"], tier, merit, weight)
    importance = tier + merit / (1 + merit)
    rank = np.empty(len(merit), np.int64)
    rank[np.argsort(-importance, kind="stable")] = np.arange(1, len(merit) + 1)

    story_of = _story_numbers(_same_sayings(key, day), stories, rank)
    best_rank, first_row = np.full(2 * len(rank), len(rank)), np.full(2 * len(rank), len(rank))
    np.minimum.at(best_rank, story_of, rank)
    np.minimum.at(first_row, story_of, np.arange(len(rank)))
    reporters = np.unique(np.column_stack([story_of, document]), axis=0)
    size = np.bincount(reporters[:, 0], minlength=2 * len(rank))
    columns = (rank, best_rank[story_of], size[story_of], document[first_row[story_of]], importance, weight)
    return [Standing(*parts) for parts in zip(*(np.split(column, starts[1:-1]) for column in columns), strict=True)]


def _rank_stories(
    stories: Sequence[list[Lead]], model: Linear, tier: np.ndarray, merit: np.ndarray, weight_of: np.ndarray
) -> None:
    """Fills in the rows of main events. A story is worth less the less sure its head is."""
    weights = np.maximum(model.values([story_features(story) for story in stories]), LEAST_WEIGHT).tolist()
    heads = list(map(_head_of, stories))
    for story, weight in zip(stories, weights, strict=True):
        for lead in story:
            tier[lead.row], merit[lead.row], weight_of[lead.row] = OTHER_MAIN_EVENT, weight * lead.chance, weight
    # Stories that would read alike, such as a daily briefing's, are listed once before any is listed again.
    listed: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)  # Their objects, the best first.
    for head in sorted(heads, key=lambda head: -merit[head.row]):
        objects = listed[head.brief.subject, head.brief.trigger]
        wordings = {head.brief.object, head.object}
        best = itertools.islice(objects, WORDINGS_COMPARED)
        if objects.keys().isdisjoint(wordings) and not any(
            _abridged(*two) for two in itertools.product(wordings, best)
        ):
            tier[head.row] = STORY_HEAD
        objects |= dict.fromkeys(sorted(wordings))


def _head_of(story: list[Lead]) -> Lead:
    """A story is told best by a sure event of a weighty article that the others tell too, and not by a sidelight."""
    if len(story) == 1:
        return story[0]
    openings = [lead.brief.headline + lead.brief.lead for lead in story[:OPENINGS_COMPARED]]

    def claim(lead: Lead) -> float:
        brief = lead.brief
        echoes = sum(brief.trigger in opening and (brief.object or brief.subject) in opening for opening in openings)
        return lead.chance * (HEAD_BASE + max(brief.weight, 0)) * (HEAD_BASE + echoes / len(openings))

    return max(story, key=claim)


def _abridged(one: str, other: str) -> bool:
    """Whether one is the other with words left out. Two amounts never are."""
    shorter, longer = sorted((one, other), key=len)
    may_be = len(shorter) >= max(LEAST_ABRIDGED, len(longer) / 3) and not any(map(str.isdigit, shorter))
    return may_be and LCSseq.similarity(shorter, longer) == len(shorter)


def _same_sayings(key: np.ndarray, day: np.ndarray) -> np.ndarray:
    """A number for each triple, shared by those that say the same within STORY_DAYS of the first of them."""
    order = np.lexsort((day, key))
    key, days = key[order], day[order].tolist()
    opens = np.append(True, key[1:] != key[:-1])[: len(key)]
    first_day = 0
    for row in np.flatnonzero(~opens).tolist():
        first_day = days[row - 1] if opens[row - 1] else first_day
        opens[row] = days[row] - first_day > STORY_DAYS
    saying = np.empty(len(key), np.int64)
    saying[order] = np.cumsum(opens) - 1
    return saying


def _story_numbers(saying: np.ndarray, stories: Sequence[list[Lead]], rank: np.ndarray) -> np.ndarray:
    """A triple that says what a main event does is of that event's story. Other sayings are stories of their own."""
    numbered = [(lead.row, len(saying) + number) for number, story in enumerate(stories) for lead in story]
    story_of_saying = np.arange(len(saying))
    for row, story in sorted(numbered, key=lambda pair: -rank[pair[0]]):
        story_of_saying[saying[row]] = story
    story_of = story_of_saying[saying]
    for row, story in numbered:
        story_of[row] = story
    return story_of
