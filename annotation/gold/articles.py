"""An article laid out for labelling."""

import re
from typing import NamedTuple

from annotation.arithmetic.phrases import same_sentence
from annotation.gold.content import slots_of
from annotation.models import GoldEvent
from corpora.models import Document
from eventsite.web.highlighting import Span

SENTENCE = re.compile(r"[^\s。！？!?][^\n。！？!?]*(?:[。！？!?]+[”’」』）)]*)?")


class Sentence(NamedTuple):
    text: str
    golds: list[GoldEvent]

    @property
    def spans(self) -> list[Span]:
        """Where the first wording of each slot stands, if it stands in this sentence."""
        return [
            (slot.removesuffix("s"), start, start + len(phrases[0]))
            for gold in self.golds
            for slot, phrases in slots_of(gold).items()
            if gold.core and phrases and (start := self.text.find(phrases[0])) >= 0
        ]


def sentences_of(article: Document) -> list[Sentence]:
    """Each gold event goes with the first sentence that it fits."""
    sentences = [Sentence(text.strip(), []) for text in SENTENCE.findall(article.text)] or [Sentence(article.text, [])]
    for gold in GoldEvent.objects.live().filter(article=article).order_by("pk"):
        exact = [one for one in sentences if one.text == gold.sentence]
        fitting = exact or [one for one in sentences if same_sentence(one.text, gold.sentence or gold.triggers[0])]
        (fitting or sentences)[0].golds.append(gold)
    return sentences


def next_unlabelled(article: Document) -> int | None:
    later = Document.objects.filter(corpus=article.corpus_id, pk__gt=article.pk).exclude(labelling__whole=True)
    return later.order_by("pk").values_list("pk", flat=True).first()
