import json
import subprocess
import sys
from pathlib import Path

import pandas
import pytest

import annotation
import eventsite
from eventsite.errors import Refusal
from tests.processes import run_eventsite

DEMO = Path(annotation.__file__).parent / "demo"
POSTS = [json.loads(line) for line in (DEMO / "tweets.jsonl").read_text().splitlines()]


@pytest.fixture(scope="module")
def found():
    return eventsite.extract(DEMO / "tweets.jsonl", "tweets", seed=1)


@pytest.mark.parametrize("method", ["tweets", "news"])
def test_the_call_gives_the_rows_that_the_command_exports(method, database_url, tmp_path):
    file, out = DEMO / f"{method}.jsonl", tmp_path / "out.jsonl"
    result = run_eventsite("extract", method, file, "--seed=1", "--output", out, DATABASE_URL=database_url)
    assert result.returncode == 0, result.stderr
    exported = [json.loads(line) for line in out.read_text().splitlines()]
    assert len(exported) > 5
    assert eventsite.extract(str(file), method, seed=1).events == exported


def test_it_needs_neither_django_nor_pandas_nor_a_data_folder(tmp_path):
    code = f"""import sys, eventsite
found = eventsite.extract({str(DEMO / "tweets.jsonl")!r}, "tweets")
print(len(found) > 0, {{"django", "psycopg", "celery", "pandas"}} & set(sys.modules))"""
    home = tmp_path / "home"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVENTSITE_HOME", str(home))
        patch.delenv("DJANGO_SETTINGS_MODULE", raising=False)
        result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.stdout, result.stderr, home.exists()) == ("True set()\n", "", False)


def with_real_times(frame):
    return frame.assign(created_at=pandas.to_datetime(frame["created_at"]))


FORMS = {
    "dicts": lambda: POSTS,
    "a generator, backwards": lambda: (post for post in reversed(POSTS)),
    "columns": lambda: {name: [post[name] for post in POSTS] for name in ("id", "created_at", "text")},
    "a DataFrame": lambda: with_real_times(pandas.DataFrame(POSTS)),
    "times as the index": lambda: with_real_times(pandas.DataFrame(POSTS)).set_index("created_at").rename_axis(None),
    "paths": lambda: [DEMO / "tweets.jsonl"],
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_the_same_data_gives_the_same_events(form, found):
    assert eventsite.extract(FORMS[form](), "tweets", seed=1).events == found.events


def test_labels_line_up_with_the_rows_given_whatever_is_wrong_with_some():
    rows = [{"id": "blank", "text": None}, *POSTS, POSTS[0]]
    found = eventsite.extract(pandas.DataFrame(rows), "tweets")
    assert found.labels == [None, *(found.event_of[post["id"]] for post in rows[1:])]
    first = found.events[0]
    own_keys = {first["key"], *(event["key"] for event in found.events if event["parent"] == first["key"])}
    assert {found.event_of[document] for document in first["documents"]} <= own_keys
    assert None in found.event_of.values()
    assert "Left out, unreadable (see rejected): 1." in found.notes


def test_bare_strings_are_documents():
    found = eventsite.extract(["青岚科技收购了白鹭软件。", "好。"], "news")
    assert [(row["subject"], row["trigger"], row["object"]) for row in found.events] == [
        ("青岚科技", "收购", "白鹭软件")
    ]
    assert found.labels == [found.events[0]["key"], None]


def test_the_table_has_real_dates(found):
    frame = found.to_pandas()
    assert frame["key"].tolist() == [event["key"] for event in found.events]
    assert str(frame["date"][0].date()) == found.events[0]["date"]
    assert frame["first_reported"][0] == pandas.Timestamp(found.events[0]["first_reported"])


def test_a_notebook_shows_a_post_s_markup_as_text():
    found = eventsite.extract(POSTS, "tweets")
    found.events[0]["headline"] = "<script>alert(1)</script>"
    assert "&lt;script&gt;alert(1)" in found._repr_html_()
    assert "<script>" not in found._repr_html_()


def test_a_bar_names_the_stages_when_asked_for(capsys):
    eventsite.extract(POSTS, "tweets", progress=True)
    assert "Tagging" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("data", "method", "options", "message"),
    [
        (POSTS, "posts", {}, "no method “posts”"),
        (POSTS, "tweets", {"speed": 2}, "no setting “speed”"),
        (POSTS, "tweets", {"language": "xx"}, "does not read the language “xx”"),
        (POSTS, "tweets", {"titles": ["a"]}, "Only a run on news"),
        ("Fire in Leeds " * 100, "tweets", {}, "put it in a list"),
        (7, "tweets", {}, "of type int"),
        ([], "tweets", {}, "nothing to import"),
    ],
)
def test_what_cannot_be_used_is_refused_by_name(data, method, options, message):
    with pytest.raises(Refusal, match=message):
        eventsite.extract(data, method, **options)
