"""Who deals with whom, as tables of nodes and edges under the headings that Gephi expects, or as GraphML."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from django.http import StreamingHttpResponse

from eventsite.batching import batched
from eventsite.web import exports
from extraction.exploring.network import Edge, Network
from extraction.exploring.selection import Selection
from extraction.exports import file_stem
from extraction.exports.rows import rows_of

GRAPHML = "application/graphml+xml"
# Columns, with the GraphML type of each that is an attribute.
NODE_ATTRIBUTES = {"label": "string", "events": "int"}
EDGE_ATTRIBUTES = {"label": "string", "weight": "double"} | dict.fromkeys(
    ("headline", "date", "first_reported", "link"), "string"
)
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def download_nodes(extension: str, selection: Selection) -> StreamingHttpResponse:
    name = f"{file_stem(selection.run)}-nodes.{extension}"
    return exports.download(name, ["id", *NODE_ATTRIBUTES], _node_rows(Network(selection).edges()))


def download_edges(extension: str, selection: Selection) -> StreamingHttpResponse:
    name = f"{file_stem(selection.run)}-edges.{extension}"
    rows = _edge_rows(selection, Network(selection).edges())
    return exports.download(name, ["source", "target", *EDGE_ATTRIBUTES], rows)


def download_graphml(selection: Selection) -> StreamingHttpResponse:
    lines = _graphml(selection, Network(selection).edges())
    chunks = (NOT_IN_XML.sub("\ufffd", "\n".join(batch) + "\n").encode() for batch in batched(lines, 1000))
    return exports.attachment(f"{file_stem(selection.run)}.graphml", GRAPHML, chunks)


def _node_rows(edges: list[Edge]) -> list[dict[str, Any]]:
    events: Counter[str] = Counter()
    for edge in edges:
        events.update({edge.source: edge.events, edge.target: edge.events})
    return [{"id": name, "label": name, "events": count} for name, count in events.most_common()]


def _edge_rows(selection: Selection, edges: list[Edge]) -> Iterator[dict[str, Any]]:
    """Each with its best event as evidence."""
    for edge, best in zip(edges, rows_of(selection, [edge.best_rank for edge in edges]), strict=True):
        own = {"source": edge.source, "target": edge.target, "label": edge.kind or None, "weight": edge.events}
        yield own | {name: best[name] for name in EDGE_ATTRIBUTES if name not in own}


def _graphml(selection: Selection, edges: list[Edge]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    for owner, attributes in (("node", NODE_ATTRIBUTES), ("edge", EDGE_ATTRIBUTES)):
        for name, kind in attributes.items():
            yield f'<key id="{_key(owner, name)}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>'
    yield '<graph edgedefault="directed">'
    for node in _node_rows(edges):
        yield f"<node id={quoteattr(node['id'])}>{_data('node', NODE_ATTRIBUTES, node)}</node>"
    for edge in _edge_rows(selection, edges):
        ends = f"source={quoteattr(edge['source'])} target={quoteattr(edge['target'])}"
        yield f"<edge {ends}>{_data('edge', EDGE_ATTRIBUTES, edge)}</edge>"
    yield "</graph></graphml>"


def _key(owner: str, name: str) -> str:
    return f"{owner}_{name}"


def _data(owner: str, attributes: Mapping[str, str], row: Mapping[str, Any]) -> str:
    given = (name for name in attributes if row[name] is not None)
    return "".join(f'<data key="{_key(owner, name)}">{escape(str(row[name]))}</data>' for name in given)
