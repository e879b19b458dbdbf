from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Func, OuterRef, Q, Subquery, TextField, Value
from django.db.models.lookups import IsNull

from eventsite.web.search import matching
from extraction.models import Mention, Run

# Further down an event's posts, a word says little about the event. The total keeps a search of any run quick.
POSTS_PER_EVENT = 20
POSTS_IN_ALL = 40_000


def ranks_matching(run: Run, query: str) -> list[int]:
    """The events whose slots hold every term or, for tweets, one of whose most telling posts does."""
    keywords = Func("keywords", Value(" "), function="array_to_string", output_field=TextField())
    slots = Func(
        Value(" "), "entity", keywords, "trigger", "object", "location", function="concat_ws", output_field=TextField()
    )
    wanted = matching(query, slots)
    depth = min(POSTS_PER_EVENT, POSTS_IN_ALL // max(run.event_count, 1))
    if wanted and run.method == Run.Method.TWEETS and depth:
        posts = Mention.objects.filter(event=OuterRef("pk"), position__lt=depth).filter(
            matching(query, "document__text")
        )
        # As EXISTS, PostgreSQL would search the posts of every run first.
        wanted |= Q(IsNull(Subquery(posts.values("position")[:1]), False))
    return run.events.filter(wanted).aggregate(ranks=ArrayAgg("rank"))["ranks"] or []
