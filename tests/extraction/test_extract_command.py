import csv
import json
from pathlib import Path

import pytest
from django.core.management import call_command

import annotation
from corpora.models import Corpus, Entry
from eventsite.errors import Refusal
from extraction.models import Run
from tests.processes import run_eventsite

DEMO = Path(annotation.__file__).parent / "demo"
pytestmark = pytest.mark.django_db(transaction=True)


def extract(*arguments):
    call_command("extract", *map(str, arguments))


def events_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def test_tweets_become_events_in_a_file_and_a_run_in_the_dashboard(tmp_path, database_url):
    out = tmp_path / "my events.jsonl"
    result = run_eventsite("extract", "tweets", DEMO / "tweets.jsonl", "--output", out, DATABASE_URL=database_url)
    assert (result.returncode, result.stdout) == (0, ""), result.stderr
    assert "210 imported" in result.stderr
    [strike] = [event for event in events_in(out) if event["entity"] == "Norvale Air"]
    assert (strike["date"], strike["location"], "strike" in strike["keywords"]) == ("2024-05-06", "Dublin", True)
    assert Run.objects.done().get().corpus.memberships.get().user.username == "admin"


def test_the_order_of_the_file_changes_nothing(tmp_path):
    lines = (DEMO / "tweets.jsonl").read_bytes().splitlines()
    (tmp_path / "backwards.jsonl").write_bytes(b"\n".join(reversed(lines)))
    extract("tweets", DEMO / "tweets.jsonl", "--output", tmp_path / "a.jsonl")
    extract("tweets", tmp_path / "backwards.jsonl", "--output", tmp_path / "b.jsonl")
    assert events_in(tmp_path / "a.jsonl") == events_in(tmp_path / "b.jsonl") != []


def test_without_an_output_file_the_events_are_printed(capsys):
    extract("tweets", DEMO / "tweets.jsonl", "--events", 3, "--seed", 5, "--set", "min-tweets=6")
    heading, *rows = capsys.readouterr().out.splitlines()
    assert heading.split() == ["Score", "Posts", "First", "reported", "Event"]
    assert 1 <= sum(row[0].isdigit() and "↳" not in row for row in rows) <= 3
    assert Run.objects.get().settings.items() > {"events": 3, "seed": 5, "min_tweets": 6}.items()


def test_news_of_the_same_days_fills_the_dictionary_of_names(tmp_path):
    ends = ["strike in Dublin", "reject a pay offer", "return to work", "meet the board"]
    (tmp_path / "news.csv").write_text("title\n" + "".join(f"Pilots of Norvale Air {end}\n" for end in ends))
    extract("tweets", DEMO / "tweets.jsonl", "--news", tmp_path / "news.csv")
    assert "Norvale Air" in [term["text"] for term in Run.objects.get().snapshot.terms]


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_one_article_gives_its_triple_with_headlines_and_a_thesaurus(tmp_path, preset):
    (tmp_path / "visit.txt").write_text("习近平主席访问美国。", encoding="utf-8")
    (tmp_path / "titles.csv").write_text("标题\n法国总统访问德国\n", encoding="gbk")
    (tmp_path / "cilin.txt").write_text("Hi02A01= 访问 拜访 造访\n", encoding="gbk")
    extras = ["--titles", tmp_path / "titles.csv", "--thesaurus", tmp_path / "cilin.txt"]
    extract("news", tmp_path / "visit.txt", *extras, "--preset", preset, "--output", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [(row["subject"], row["trigger"], row["object"]) for row in csv.DictReader(file)] == [
            ("习近平", "访问", "美国")
        ]
    assert Entry.objects.filter(text="拜访").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv: there is no such file"),
        (["posts.csv", "--news", "missing.csv"], "missing.csv: there is no such file"),
        (["posts.csv", "--output", "out.pdf"], "must end in one of"),
        (["posts.csv", "--output", "./posts.csv"], "one of the files to be read"),
        (["posts.csv", "--output", "missing/out.csv"], "cannot be written"),
        (["posts.csv", "--events", "many"], "The setting “events” is wrong"),
        (["posts.csv", "--set", "seed"], "NAME=VALUE"),
        (["empty.csv"], "empty.csv"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_corpus(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "posts.csv").write_text("text\nhello\n")
    (tmp_path / "empty.csv").touch()
    with pytest.raises(Refusal, match=message):
        extract("tweets", *arguments)
    assert not Corpus.objects.exists()


@pytest.mark.slow
def test_a_named_corpus_is_added_to_and_each_event_is_new_once(database_url, tmp_path):
    posts = sorted((DEMO / "tweets.jsonl").read_text().splitlines(), key=lambda line: json.loads(line)["created_at"])

    def add(lines, method="tweets"):
        (tmp_path / "in.jsonl").write_text("\n".join(lines))
        arguments = [method, tmp_path / "in.jsonl", "--corpus", "Watch", "--output", tmp_path / "out.jsonl"]
        result = run_eventsite("extract", *arguments, DATABASE_URL=database_url)
        return result.stderr, [json.loads(line) for line in (tmp_path / "out.jsonl").read_text().splitlines()]

    (_, first), (_, second), (_, third) = add(posts[:100]), add(posts[100:]), add(posts[100:])
    new = {row["key"] for row in second if row["change"] == "new"}
    assert new
    assert new.isdisjoint(row["key"] for row in first)
    assert [(row["key"], None) for row in second] == [(row["key"], row["change"]) for row in third]
    assert Corpus.objects.get().document_count == len(posts)
    assert "is a corpus for `extract tweets`" in add(posts, "news")[0]
