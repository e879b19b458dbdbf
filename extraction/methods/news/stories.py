"""Articles on one happening form a story, however they word it.

Articles are taken a day at a time, and each is compared only with earlier ones within a window of days. It joins a
story or starts one, and never changes an earlier article's. So later days can be added to what is already grouped.
"""

import heapq
import itertools
import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from msgspec import Struct
from scipy.special import expit

from eventsite.batching import batched
from extraction.methods.news.linear import Features, Linear

STORY_DAYS = 3  # Reports further than this from a story's first are of another happening.
UNDATED = 0  # The day of articles without one. They are compared only with each other.
HEADLINE_EMPHASIS = 2.0
UNSEEN_ARTICLES = 50  # Added to a window's, so that in a handful of articles a shared word is still a rare one.
KEY_WORDS, ARTICLES_PER_WORD, NEIGHBOURS, LEAST_LIKENESS = 16, 30, 6, 0.03  # They bound the work on one article.
LINKS_COUNTED = 2  # A story is as likely as the mean of an article's best links to it, so one stray link joins none.
RAREST_COUNTED = 6
REPEATING_COSINE = 0.5
SCALE = 3.0  # Larger features are held back less by the penalty in fitting.
LEAST_CHANCE = 0.3
ARTICLES_AT_ONCE = 1000


class Brief(Struct, array_like=True, gc=False):
    """What grouping knows of an article with a main event. Words are plain."""

    published: int  # An ordinal, or UNDATED.
    day: int  # The event's; 0 if unknown.
    headline_words: list[str]
    lead_words: list[str]
    headline: str
    subject: str  # Its name, if it has one.
    trigger: str  # The first of its synonyms.
    object: str
    negated: bool
    planned: bool
    place: str
    type: str


class Profile(Struct, gc=False):
    """An article's words, weighted by their rarity in the window that it came in."""

    brief: Brief
    weights: dict[str, float]  # Of unit length.
    headline_weights: dict[str, float]
    rarity: dict[str, float]


def _unit(weights: dict[str, float]) -> dict[str, float]:
    length = math.hypot(*weights.values())
    return {word: weight / length for word, weight in weights.items()}


def _profile(brief: Brief, uses: Counter[str], articles: int) -> Profile:
    log_articles = math.log(articles + UNSEEN_ARTICLES)
    rarity = {word: log_articles - math.log(uses[word]) for word in (*brief.headline_words, *brief.lead_words)}
    in_headline = {word: HEADLINE_EMPHASIS * rarity[word] for word in brief.headline_words}
    return Profile(brief, _unit(rarity | in_headline), _unit(in_headline), rarity)


def _words(briefs: Sequence[Brief]) -> Counter[str]:
    """How many of the articles have each word."""
    return Counter(itertools.chain.from_iterable({*one.headline_words, *one.lead_words} for one in briefs))


def neighbours(briefs: Sequence[Brief]) -> Iterator[list[tuple[int, Features]]]:
    """For each article, the numbers of the earlier ones most like it, and what it has in common with each.

    `briefs` are in order of time, with the undated last.
    """
    window: deque[tuple[int, int, Counter[str]]] = deque()  # Each day with its number of articles and their words.
    uses: Counter[str] = Counter()
    profiles: dict[int, Profile] = {}
    holders: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=ARTICLES_PER_WORD))
    number = oldest = 0
    for day, group in itertools.groupby(briefs, key=attrgetter("published")):
        while window and not 0 <= day - window[0][0] <= STORY_DAYS:
            _, count, words = window.popleft()
            uses.subtract(words)
            for _ in range(count):
                del profiles[oldest]
                oldest += 1
        todays = list(group)
        window.append((day, len(todays), _words(todays)))
        uses.update(window[-1][2])
        articles = sum(count for _, count, _ in window)
        for brief in todays:
            profile = _profile(brief, uses, articles)
            # A word that no other article of the window has finds none of them, but may find a later one.
            key_words = sorted(profile.weights, key=profile.weights.__getitem__, reverse=True)
            shared = [word for word in key_words if uses[word] > 1][:KEY_WORDS]
            nearest = _nearest(profile, [(word, holders[word]) for word in shared], profiles)
            agreeing = [other for other in nearest if not _denies(brief, profiles[other].brief)]
            yield [(other, pair_features(profile, profiles[other])) for other in agreeing]
            for word in {*shared, *key_words[:KEY_WORDS]}:
                holders[word].append(number)
            profiles[number] = profile
            number += 1


def _nearest(profile: Profile, holders: Sequence[tuple[str, deque[int]]], profiles: dict[int, Profile]) -> list[int]:
    likeness: dict[int, float] = defaultdict(float)
    for word, others in holders:
        weight = profile.weights[word]
        for other in others:
            if other in profiles:
                likeness[other] += weight * profiles[other].weights[word]
    alike = [other for other, value in likeness.items() if value >= LEAST_LIKENESS]
    return heapq.nlargest(NEIGHBOURS, alike, key=likeness.__getitem__)


def _denies(one: Brief, other: Brief) -> bool:
    """A denial has the words of what it denies, but must not be counted as one more report of it."""
    return one.trigger == other.trigger and one.negated != other.negated


def _cosine(one: dict[str, float], other: dict[str, float]) -> float:
    return math.fsum(one[word] * other[word] for word in one.keys() & other.keys())


def _covered(headline: dict[str, float], article: dict[str, float]) -> float:
    """The share of a headline that another article has."""
    return math.fsum(weight * weight for word, weight in headline.items() if word in article)


def _alike(one: str, other: str) -> float:
    """1 if one holds the other, -1 if not, and 0 if either is unknown."""
    return 0.0 if not (one and other) else 1.0 if one in other or other in one else -1.0


def _shared_phrases(later: Profile, earlier: Profile) -> float:
    """The rarity of the pairs of neighbouring words that two leads share: one occasion is named in the same words."""
    shared = set(itertools.pairwise(later.brief.lead_words)).intersection(itertools.pairwise(earlier.brief.lead_words))
    return math.fsum(min(later.rarity[first], later.rarity[second]) for first, second in shared)


def pair_features(later: Profile, earlier: Profile) -> Features:
    one, other = later.brief, earlier.brief
    cosine = _cosine(later.weights, earlier.weights)
    covered = _covered(later.headline_weights, earlier.weights), _covered(earlier.headline_weights, later.weights)
    letters, other_letters = set(one.headline), set(other.headline)
    days_apart = abs(one.day - other.day) if one.day and other.day else None
    subject, object_ = _alike(one.subject, other.subject), _alike(one.object, other.object)
    rarities = sorted((later.rarity[word] for word in later.rarity.keys() & earlier.rarity.keys()), reverse=True)
    words, other_words = "".join(later.rarity), "".join(earlier.rarity)
    same_trigger = one.trigger == other.trigger
    return {
        "bias": SCALE,
        "words": SCALE * cosine,
        "root of words": SCALE * math.sqrt(cosine),
        "shared rarity": math.sqrt(sum(rarities)) / 3,
        "rarest shared": sum(rarities[:RAREST_COUNTED])
        / min(RAREST_COUNTED, max(len(later.rarity), len(earlier.rarity))),
        "shared phrases": math.sqrt(_shared_phrases(later, earlier)) / 3,
        "headlines": _cosine(later.headline_weights, earlier.headline_weights),
        "less covered headline": 2 * min(covered),
        "more covered headline": 2 * max(covered),
        "headline letters": 2 * len(letters & other_letters) / (len(letters | other_letters) or 1),
        "subject": subject,
        "object": object_,
        "place": _alike(one.place, other.place),
        "type": _alike(one.type, other.type),
        "other subject": subject < 0,
        "other object": object_ < 0,
        "other place": _alike(one.place, other.place) < 0,
        "subjects mentioned": (one.subject in other_words) + (other.subject in words),
        "objects mentioned": (one.object in other_words) + (other.object in words),
        "trigger": same_trigger,
        "same deed of another": same_trigger and min(subject, object_) < 0,
        "same triple": same_trigger and subject > 0 and object_ >= 0,
        "same parties": subject > 0 and object_ > 0,
        "planned and done": same_trigger and one.planned != other.planned,
        "same day": days_apart == 0,
        "other day": bool(days_apart),
        "published apart": one.published != other.published,
        "published further apart": one.published - other.published > 1,
    }


def group(briefs: Sequence[Brief], model: Linear, progress: Callable[[float], None]) -> list[int]:
    """For each article, the number of its story's first article."""
    stories: list[int] = []
    sizes: Counter[int] = Counter()
    for batch in batched(neighbours(briefs), ARTICLES_AT_ONCE):
        progress(len(stories) / len(briefs))
        chances = iter(expit(model.values([features for others in batch for _, features in others])).tolist())
        for others in batch:
            number = len(stories)
            links = defaultdict(list)
            for (other, features), chance in zip(others, chances, strict=False):
                links[stories[other]].append(1.0 if _repeats(briefs[number], briefs[other], features) else chance)
            still_open = [one for one in links if briefs[number].published - briefs[one].published <= STORY_DAYS]
            likelihood = {story: _mean_of_best(links[story], min(sizes[story], LINKS_COUNTED)) for story in still_open}
            best = max(likelihood, key=likelihood.__getitem__, default=number)
            stories.append(best if likelihood.get(best, 0) >= LEAST_CHANCE else number)
            sizes[stories[-1]] += 1
    return stories


def _repeats(one: Brief, other: Brief, features: Features) -> bool:
    """The same triple in much the same words is one event, also in texts too short for the model to be sure of."""
    saying = attrgetter("subject", "trigger", "object", "planned", "day")
    return saying(one) == saying(other) and features["words"] >= SCALE * REPEATING_COSINE


def _mean_of_best(chances: list[float], count: int) -> float:
    return sum(heapq.nlargest(count, chances)) / count
