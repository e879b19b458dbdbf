"""A corpus's guidelines, and whether its gold is complete."""

from django.db import transaction

from annotation.models import Protocol
from annotation.shapes import shape_of
from corpora.locks import hold_off_deletions
from corpora.models import Corpus
from eventsite import limits
from eventsite.errors import Refusal


def protocol_of(corpus: Corpus) -> Protocol:
    protocol = Protocol.objects.filter(corpus=corpus).first() or Protocol()
    protocol.corpus = corpus
    return protocol


def lock(corpus: Corpus) -> Protocol:
    """Wait for the sole right to change the corpus's gold, for this transaction."""
    hold_off_deletions(corpus.pk)
    return Protocol.objects.select_for_update().get_or_create(corpus=corpus)[0]


@transaction.atomic
def change_protocol(corpus: Corpus, guidelines: str | None = None, gold_complete: bool | None = None) -> Protocol:
    protocol = lock(corpus)
    if guidelines is not None:
        if len(guidelines) > limits.GUIDELINE_CHARACTERS:
            raise Refusal(f"Guidelines can have at most {limits.GUIDELINE_CHARACTERS:,} characters.")
        protocol.guidelines = guidelines
    if gold_complete and shape_of(corpus).in_one_sentence:
        raise Refusal("In news, mark each article as fully labelled instead.")
    if gold_complete is not None:
        protocol.complete_until = protocol.corpus.last_document if gold_complete else 0
    protocol.save()
    return protocol
