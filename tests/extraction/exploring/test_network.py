import csv
import io
from xml.etree import ElementTree

from tests.extraction.exploring.conftest import listed

GRAPHML = "{http://graphml.graphdrawing.org/xmlns}"


def table(client, address):
    return list(csv.DictReader(io.StringIO(client.get(address).getvalue().decode("utf-8-sig"))))


def test_a_names_page_has_its_counterparts_by_type_with_evidence_but_not_what_was_denied(client, stories_run):
    page = client.get(f"/runs/{stories_run.pk}/entity/", {"name": "林海"})
    rows = page.context["counterparts"]["rows"]
    assert [(row.events.text, row.events.events, row.kinds[0].text, row.best.headline) for row in rows] == [
        ("北岛", 1, "visit", "据悉市长林海访问北岛。"),
        ("蓝桥", 1, "lawsuit", "据悉蓝桥起诉林海。"),
    ]
    assert listed(client.get(rows[1].events.href)) == [3]


def test_the_api_gives_counterparts_and_asks_whose(client, stories_run, storm_run):
    address = f"/api/v1/runs/{stories_run.pk}/counterparts/"
    first, _ = client.get(address, {"name": "林海"}).json()["results"]
    assert (first["name"], first["kinds"], first["best"]["rank"]) == ("北岛", [{"value": "visit", "events": 2}], 1)
    assert client.get(address).status_code == 400
    assert client.get(f"/api/v1/runs/{stories_run.pk}/events/", {"counterpart": "北岛"}).status_code == 400
    of_posts = client.get(f"/api/v1/runs/{storm_run.pk}/counterparts/", {"name": "Orla"}).json()["results"]
    assert [one["name"] for one in of_posts] == ["England", "Leeds"]


def test_nodes_and_edges_are_tables_that_fit_together(client, stories_run):
    edges, nodes = (table(client, f"/runs/{stories_run.pk}/{name}.csv") for name in ("edges", "nodes"))
    assert [list(edge.values())[:5] for edge in edges] == [
        ["林海", "北岛", "visit", "1", "据悉市长林海访问北岛。"],
        ["星河", "蓝桥", "acquisition", "1", "据悉星河收购蓝桥。"],
        ["蓝桥", "林海", "lawsuit", "1", "据悉蓝桥起诉林海。"],
    ]
    assert {node["id"]: node["events"] for node in nodes} == {"林海": "2", "蓝桥": "2", "北岛": "1", "星河": "1"}


def test_no_name_breaks_the_graphml(client, stories_run):
    stories_run.events.filter(rank=2).update(entity_name='<a "b"> &\n\x0b')
    graph = ElementTree.fromstring(client.get(f"/api/v1/runs/{stories_run.pk}/network.graphml").getvalue())
    nodes = {node.get("id") for node in graph.iter(f"{GRAPHML}node")}
    ends = {edge.get(end) for edge in graph.iter(f"{GRAPHML}edge") for end in ("source", "target")}
    assert nodes == ends == {"林海", "北岛", "蓝桥", '<a "b"> &\n\ufffd'}
    declared = {key.get("id") for key in graph.iter(f"{GRAPHML}key")}
    assert {data.get("key") for data in graph.iter(f"{GRAPHML}data")} <= declared
