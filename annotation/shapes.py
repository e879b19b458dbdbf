"""What annotation adds to each shape of event: the lists of wordings that its gold events have."""

from collections.abc import Mapping

from corpora.models import Corpus
from extraction.methods.registry import method_for
from extraction.shapes.shape import Shape
from extraction.shapes.triples import TRIPLE
from extraction.shapes.tuples import TUPLE

# What users call each list, and the field of a gold event that holds it.
TUPLE_LISTS = {"entities": "entities", "locations": "locations", "dates": "dates", "keywords": "keywords"}
TRIPLE_LISTS = {"subjects": "entities", "triggers": "triggers", "objects": "objects_accepted"}
_LISTS = {TUPLE.name: TUPLE_LISTS, TRIPLE.name: TRIPLE_LISTS}


def shape_of(corpus: Corpus) -> Shape:
    return method_for(corpus.kind).shape


def lists_of(shape: Shape) -> Mapping[str, str]:
    return _LISTS[shape.name]
