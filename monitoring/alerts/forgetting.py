"""Documents are being deleted. An alert that quotes one quotes another report of its event, or is withdrawn."""

from collections.abc import Sequence
from typing import NamedTuple

from corpora.models import Corpus
from extraction.exploring.reading import TELLING
from extraction.lasting.current import current_run
from monitoring.alerts.news import quotation
from monitoring.models import Alert, Message

WITHDRAWN: dict[str, object] = {"document": None, "headline": "", "slots": []}


class Touched(NamedTuple):
    """Alerts follow their events, and those are counted already."""


def touched(corpus: Corpus, documents: Sequence[int]) -> Touched:
    return Touched()


def forget_documents(corpus: Corpus, documents: Sequence[int]) -> None:
    """The runs have lost these documents by now. A withdrawn alert keeps its key, so as not to be sent again."""
    quoting = Alert.objects.filter(watch__member__corpus=corpus)
    deleted = set(quoting.values_list("document", flat=True)).intersection(documents)
    quoting = quoting.filter(document__in=deleted)
    # This waits for a message that is on its way, so that none leaves with the text after the deletion.
    messages = Message.objects.filter(pk__in=quoting.values("message")).select_for_update().order_by("pk")
    unsent = [message.pk for message in messages if message.state != Message.State.SENT]

    if run := current_run(corpus.pk):
        for event in run.events.filter(key__in=quoting.values("key")).prefetch_related(TELLING):
            quoting.filter(key=event.key).update(**quotation(event, event.telling[0]))
    quoting.filter(message__in=unsent).delete()
    quoting.update(**WITHDRAWN)
