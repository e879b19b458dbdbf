"""What a run's events cover, and how they stand to the corpus's current ones."""

from typing import Any

from django import template
from django.db.models import Max, Min

from extraction.lasting.current import current_run
from extraction.models import Coverage, Run

register = template.Library()


@register.inclusion_tag("extraction/lasting/standing.html", takes_context=True)
def run_standing(context: template.Context, run: Run) -> dict[str, Any]:
    corpus, current = run.corpus, current_run(run.corpus_id)
    documents = corpus.documents.filter(pk__lte=run.last_document)
    span = documents.aggregate(first=Min("published_at"), last=Max("published_at")) if run.covers_all_days else {}
    is_behind = current == run and corpus.last_document > run.last_document
    return {
        "corpus": corpus,
        "run": run,
        "current": current,
        "span": span,
        "waiting": corpus.documents.filter(pk__gt=run.last_document).count() if is_behind else 0,
        "baseline": Coverage.objects.filter(corpus=corpus, last_document=run.added_after or 0).first(),
        "may": context.get("may"),
        "csrf_token": context.get("csrf_token"),
    }
