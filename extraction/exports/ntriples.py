"""Events as N-Triples.

Every event is described by a node of its own, which in RDF asserts nothing about the world. The bare statement,
subject trigger object, is added only for an event that is reported to have happened between two names. A phrase that
names nobody, such as a pronoun, is a text and never a node.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any
from urllib.parse import quote

BASE = "urn:eventsite:"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"
XSD = "http://www.w3.org/2001/XMLSchema#"

# Columns that name something: the property that points to it, and the kind of thing that it is.
NAMED = {
    "subject_name": (f"<{RDF}subject>", "entity"),
    "trigger": (f"<{RDF}predicate>", "trigger"),
    "object_name": (f"<{RDF}object>", "entity"),
    "entity": (f"<{BASE}entity>", "entity"),
    "location": (f"<{BASE}location>", "entity"),
}
TEXTS = {
    "headline": "sentence",
    **{name: name for name in ("subject", "object", "document", "category", "type", "link", "verdict")},
}
LISTS = {"keywords": "keyword", "documents": "document"}
TYPED = {
    "date": "date",
    "size": "integer",
    **dict.fromkeys(("score", "latitude", "longitude"), "double"),
    **dict.fromkeys(("negated", "planned", "main"), "boolean"),
}

NOT_IN_IRI = re.compile("[^A-Za-z0-9_~\u4e00-\u9fff-]+")
NOT_IN_LITERAL = re.compile('["\\\\\x00-\x1f\x7f\x85\u2028\u2029]')


def chunks(corpus_id: int, rows: Iterable[Mapping[str, Any]]) -> Iterator[bytes]:
    lines = (line for row in rows for line in _lines(corpus_id, row))
    while batch := "".join(islice(lines, 5000)):
        yield batch.encode()


def _lines(corpus_id: int, row: Mapping[str, Any]) -> Iterator[str]:
    event = _event(corpus_id, row["key"])
    yield f"{event} <{RDF}type> <{BASE}Event> .\n"
    things = {name: _iri(kind, row[name]) for name, (_, kind) in NAMED.items() if row.get(name)}
    if {"subject_name", "trigger", "object_name"} <= things.keys() and not (row["negated"] or row["planned"]):
        yield f"{things['subject_name']} {things['trigger']} {things['object_name']} .\n"
    if row["parent"]:
        yield f"{event} <{BASE}parent> {_event(corpus_id, row['parent'])} .\n"
    if row["first_reported"]:
        yield f'{event} <{BASE}first_reported> "{row["first_reported"].isoformat()}"^^<{XSD}dateTime> .\n'
    for name, thing in things.items():
        yield f"{event} {NAMED[name][0]} {thing} .\n{thing} {LABEL} {_literal(row[name])} .\n"
    for name, link in TEXTS.items():
        if row.get(name):
            yield f"{event} <{BASE}{link}> {_literal(row[name])} .\n"
    for name, link in LISTS.items():
        for text in row.get(name, ()):
            yield f"{event} <{BASE}{link}> {_literal(text)} .\n"
    for name, kind in TYPED.items():
        if row.get(name) is not None:
            yield f'{event} <{BASE}{name}> "{str(row[name]).lower()}"^^<{XSD}{kind}> .\n'


def _event(corpus_id: int, key: str) -> str:
    return f"<{BASE}corpus/{corpus_id}/event/{key}>"


def _iri(kind: str, name: str) -> str:
    # A dot is escaped too, or a name such as ".." would be read as a step up the path.
    escaped = NOT_IN_IRI.sub(lambda found: quote(found[0], safe="").replace(".", "%2E"), name)
    return f"<{BASE}{kind}/{escaped}>"


def _literal(text: str) -> str:
    return '"' + NOT_IN_LITERAL.sub(lambda found: f"\\u{ord(found[0]):04X}", text) + '"'
