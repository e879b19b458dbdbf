"""Fitting a corpus's own ranking on its verdicts, and switching it on and off."""

from collections import defaultdict
from collections.abc import Collection
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
import numpy as np
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F

from annotation import protocol
from annotation.decisions import decided
from corpora.access import Right, object_for
from corpora.models import Corpus
from eventsite.errors import Refusal
from extraction.exploring.decisions import APPROVED, Verdict
from extraction.learning.features import DOCUMENTS, Bag, Features, Source, features_of, topic_of
from extraction.learning.ordering import Scale
from extraction.learning.space import Space
from extraction.learning.stages import OWN_IMPORTANCE, sources_of
from extraction.learning.taste import Taste, fit
from extraction.learning.trial import try_out
from extraction.models import Event, Mention, Ranking, Run

FEWEST, FEWEST_OF_EACH, FEWEST_STORIES = 30, 5, 10
MOST = 2_000  # The time to fit grows with the cube of this.
BACKGROUND = 2_000  # The leading stories, from which it is learnt which words go together.
TIE_BREAK = 1e-12  # Runs of the first release have ranks, and no importance.
RUNS_SEARCHED = 5  # A verdict holds no score or size, so it is learnt from where one of the latest runs has its tuple.


class Example(NamedTuple):
    features: Features
    approved: bool
    importance: float  # The method's own.
    story: str  # Events of one story, or one article, would give each other away.


def ranking_for(user: Any, ranking_id: int, right: Right) -> Ranking:
    return object_for(user, Ranking.objects.light(), right, pk=ranking_id)


def learn(corpus: Corpus, user: User) -> Ranking:
    """Fit a ranking and try it on held-out verdicts. If it gains, later runs use it; if not, nothing changes."""
    runs = list(corpus.runs.done().select_related("job").defer("facts").order_by("-pk")[:RUNS_SEARCHED])
    by_key = _examples(corpus, runs)
    examples = list(by_key.values())
    _require_enough(examples)
    approved = np.array([example.approved for example in examples])
    stories = np.array([example.story for example in examples])
    importance = np.array([example.importance for example in examples])
    reference = next(
        (run for run in runs if not run.trial and run.event_count), max(runs, key=attrgetter("event_count"))
    )
    space, scale = Space([example.features for example in examples], _background(reference)), _scale_of(reference)

    gain = try_out(space.gram, approved, stories, importance, scale)
    ranking = Ranking(corpus=corpus, fitted_on=list(by_key), author_name=user.username, taste=b"")
    ranking.trial, ranking.gains = msgspec.to_builtins(gain), gain.gains
    if gain.gains:
        fitted = fit(space.gram, approved, stories)
        ranking.taste = msgspec.msgpack.encode(Taste(space.vocabulary, space.weights(fitted.dual), fitted.bias, scale))
    with transaction.atomic():
        protocol.lock(corpus)
        ranking.save()
        return switch(ranking, in_use=True) if gain.gains else ranking


@transaction.atomic
def switch(ranking: Ranking, in_use: bool) -> Ranking:
    """Runs that have been launched keep the ranking that they had."""
    if in_use and not ranking.gains:
        raise Refusal(f"{ranking} did not gain on held-out verdicts, so it cannot be used.")
    protocol.lock(ranking.corpus)
    if in_use:
        ranking.corpus.rankings.update(in_use=False)
    ranking.in_use = in_use
    ranking.save(update_fields=["in_use"])
    return ranking


def _require_enough(examples: list[Example]) -> None:
    approved = sum(example.approved for example in examples)
    rejected, stories = len(examples) - approved, len({example.story for example in examples})
    if len(examples) < FEWEST or min(approved, rejected) < FEWEST_OF_EACH or stories < FEWEST_STORIES:
        raise Refusal(
            f"Learning takes {FEWEST} judged events of {FEWEST_STORIES} stories, with {FEWEST_OF_EACH} approved and "
            f"{FEWEST_OF_EACH} rejected. The latest runs have {approved:,} approved and {rejected:,} rejected, "
            f"of {stories:,} stories."
        )


def _examples(corpus: Corpus, runs: list[Run]) -> dict[str, Example]:
    """By the key of the tuple, from the latest run that has it."""
    examples: dict[str, Example] = {}
    judged = set(corpus.verdicts.values_list("key", flat=True))
    for run in runs:
        chosen: dict[str, tuple[int, bool]] = {}
        for one, decision in decided(run):
            key = one.claim.key
            if key in judged and key not in examples and decision.verdict != Verdict.DISPUTED:
                chosen.setdefault(key, (one.id, decision.verdict in APPROVED))
        room = MOST - len(examples)
        examples |= _described(run, dict(sorted(chosen.items())[:room]))  # Keys are hashes, so this is a random part.
    return examples


def _described(run: Run, chosen: dict[str, tuple[int, bool]]) -> dict[str, Example]:
    events = Event.objects.in_bulk([pk for pk, _ in chosen.values()])
    telling = _telling(events)
    story_of_article: dict[int, str] = {}
    examples = {}
    for key, (pk, approved) in sorted(chosen.items(), key=lambda item: events[item[1][0]].rank):
        event, sources = events[pk], list(telling[pk].values())
        story = f"{run.pk} {event.parent or event.story:09}"
        if run.shape.in_one_sentence:
            story = story_of_article.setdefault(next(iter(telling[pk])), story)
        importance = event.details.get(OWN_IMPORTANCE, event.importance) - TIE_BREAK * event.rank
        examples[key] = Example(features_of(event, run.shape, sources, topic_of(sources)), approved, importance, story)
    return examples


def _telling(events: Collection[int]) -> dict[int, dict[int, Source]]:
    """Each event's most telling documents, in order and by id."""
    mentions = Mention.objects.filter(event__in=list(events), position__lt=DOCUMENTS).order_by("position")
    pairs = list(mentions.values_list("event", "document"))
    sources = sources_of({document for _, document in pairs})
    telling: dict[int, dict[int, Source]] = defaultdict(dict)
    for event, document in pairs:
        telling[event][document] = sources[document]
    return telling


def _background(run: Run) -> list[Bag]:
    leads = list(run.events.filter(rank=F("story")).order_by("rank").values_list("pk", flat=True)[:BACKGROUND])
    telling = _telling(leads)
    of_distinct_documents = {tuple(telling[pk]): telling[pk] for pk in leads}
    return [topic_of(sources.values()) for sources in of_distinct_documents.values()]


def _scale_of(run: Run) -> Scale:
    if run.ranking:  # Its ranks are not its method's.
        return msgspec.msgpack.decode(run.ranking.taste, type=Taste).scale
    last = run.events.latest("rank").rank
    return Scale.of(dict(run.events.filter(rank__in=Scale.ranks_to_read(last)).values_list("rank", "importance")))
