import csv
import json

import pytest
from python_calamine import CalamineWorkbook

from eventsite.errors import Refusal
from extraction.exploring.selection import Selection
from extraction.exports import download_events, save_events
from extraction.runs.services import delete_run
from tests.extraction.exploring.conftest import exported


def saved(run, path):
    save_events(path, run)
    return path.read_text(encoding="utf-8-sig").splitlines()


def test_a_tweet_event_is_one_line_with_its_documents_most_telling_first(tweet_run, tmp_path):
    first, second, _ = map(json.loads, saved(tweet_run, tmp_path / "out.jsonl"))
    assert list(first.items())[:6] == [
        ("entity", "Mira Voss"),
        ("date", "2024-03-01"),
        ("location", "Tromsø"),
        ("keywords", ["leaps", "balloon"]),
        ("score", 1.0),
        ("documents", ["906000000000000000", "906000000000000001", "906000000000000002"]),
    ]
    assert (second["entity"], second["keywords"]) == (None, ["=strike"])


def test_news_has_a_line_for_every_triple_with_its_sentence(news_run, tmp_path):
    lines = [json.loads(line) for line in saved(news_run, tmp_path / "out.JSONL")]
    assert [line["story"] for line in lines] == [1, 1, 3, 4]
    assert list(lines[0].items())[:10] == [
        ("subject", "林海"),
        ("trigger", "访问"),
        ("object", "北岛"),
        ("score", 1.0),
        ("document", "a1"),
        ("sentence", "林海今天访问北岛。"),
        ("date", None),
        ("location", None),
        ("negated", False),
        ("planned", False),
    ]


def test_a_keyword_that_looks_like_a_formula_stays_text_in_spreadsheets(tweet_run, tmp_path):
    assert list(csv.DictReader(saved(tweet_run, tmp_path / "out.csv")))[1]["keywords"] == "'=strike"
    save_events(tmp_path / "out.xlsx", tweet_run)
    header, _, row, _ = (
        CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    assert (row[header.index("keywords")], row[header.index("documents")]) == ("=strike", "906000000000000003")


def test_only_what_happened_is_asserted_in_n_triples(news_run, tmp_path):
    lines = saved(news_run, tmp_path / "out.nt")
    assert [line for line in lines if line.split()[1].startswith("<urn:eventsite:trigger/")] == [
        "<urn:eventsite:entity/林海> <urn:eventsite:trigger/访问> <urn:eventsite:entity/北岛> .",
        "<urn:eventsite:entity/林海> <urn:eventsite:trigger/访问> <urn:eventsite:entity/北岛> .",
    ]
    assert sum('<urn:eventsite:negated> "true"' in line for line in lines) == 1
    assert sum('<urn:eventsite:planned> "true"' in line for line in lines) == 1


def test_a_name_cannot_break_out_of_an_n_triples_line(tweet_run, tmp_path):
    tweet_run.events.filter(rank=1).update(entity='a> "b"\\\n.')
    assert (
        "<urn:eventsite:entity/a%3E%20%22b%22%5C%0A%2E> <http://www.w3.org/2000/01/rdf-schema#label>"
        r' "a> \u0022b\u0022\u005C\u000A." .'
    ) in saved(tweet_run, tmp_path / "out.nt")


def test_an_unknown_suffix_is_refused_before_anything_is_written(tweet_run, tmp_path):
    with pytest.raises(Refusal, match=r"\.jsonl, \.nt"):
        save_events(tmp_path / "out.pdf", tweet_run)
    assert not (tmp_path / "out.pdf").exists()


def test_an_export_fails_rather_than_ends_early_when_its_run_is_deleted(tweet_run):
    response = download_events("jsonl", Selection(tweet_run, {}))
    delete_run(tweet_run)
    with pytest.raises(Refusal, match="deleted"):
        b"".join(response)


def test_a_subject_that_names_nobody_asserts_nothing_and_is_no_node(stories_run, tmp_path):
    lines = saved(stories_run, tmp_path / "out.nt")
    asserted = {line.split()[0] for line in lines if line.split()[1].startswith("<urn:eventsite:trigger/")}
    assert asserted == {f"<urn:eventsite:entity/{name}>" for name in ("林海", "星河", "蓝桥")}
    assert [line.split(maxsplit=1)[1] for line in lines if "他" in line and "据悉" not in line] == [
        '<urn:eventsite:subject> "他" .'
    ]


@pytest.mark.parametrize("fixture", ["storm_run", "stories_run"])
def test_the_api_gives_every_column_of_the_export_with_the_same_value(client, request, fixture):
    run = request.getfixturevalue(fixture)
    rows = exported(client, f"/api/v1/runs/{run.pk}/export.jsonl")
    events = client.get(f"/api/v1/runs/{run.pk}/events/").json()["results"]
    for row, event in zip(rows, events, strict=True):
        row.pop("documents", None)
        assert {name: event[name] for name in row} == row


def test_a_row_has_its_parent_headline_first_report_and_link(storm_run, tmp_path):
    storm, bridge, *_ = map(json.loads, saved(storm_run, tmp_path / "out.jsonl"))
    assert (storm["parent"], storm["link"]) == (None, "https://posts.example/orla")
    assert (bridge["parent"], bridge["link"]) == (storm["key"], None)
    assert bridge["headline"] == "Bridge shut in Leeds as the river rises"
    assert bridge["first_reported"] == "2024-03-02T09:00:00Z"
