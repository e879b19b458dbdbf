"""A corpus's language, and its time zone, follow from its documents unless somebody has set them."""

from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from django.conf import settings
from django.db.models.functions import Left

from corpora.models import Corpus
from eventsite.errors import Refusal


def _registry() -> ModuleType:
    return import_module(settings.LANGUAGE_REGISTRY)


def language_names() -> dict[str, str]:
    """By code."""
    return {code: language.name for code, language in _registry().LANGUAGES.items()}


def check_language(code: str) -> None:
    if code and code not in language_names():
        raise Refusal(f"There is no language “{code}”. Choose one of: {', '.join(language_names())}.")


def retell_language(corpus: Corpus) -> None:
    """From a sample that the order of the documents has no part in."""
    if not corpus.language_is_set:
        registry = _registry()
        sample = list(corpus.documents.order_by("digest").values_list("pk", flat=True)[: registry.SAMPLE_DOCUMENTS])
        openings = corpus.documents.filter(pk__in=sample).values_list(Left("text", registry.OPENING), flat=True)
        told = registry.tell_language(openings)
        corpus.language = told.code if told else ""
        corpus.save(update_fields=["language"])


def settle_zone(corpus: Corpus, first_texts: Sequence[str]) -> bool:
    """Give an empty corpus the usual zone of the language of the first texts to come. Says whether that is another."""
    if corpus.zone_is_set or corpus.document_count:
        return False
    registry = _registry()
    language = registry.LANGUAGES[corpus.language] if corpus.language_is_set else registry.tell_language(first_texts)
    if language is None or language.time_zone == corpus.time_zone:
        return False
    # Of two first imports at once, the second waits here for the first, and then finds the corpus no longer empty.
    Corpus.objects.filter(pk=corpus.pk, document_count=0).update(time_zone=language.time_zone)
    before = corpus.time_zone
    corpus.refresh_from_db()
    return corpus.time_zone != before
