import pytest

from corpora.dictionaries.kinds import KINDS
from corpora.dictionaries.services import save_entry
from extraction.exploring.settings import presets_of
from extraction.forms import SettingsForm
from extraction.models import Run
from tests.factories import make_corpus, make_documents, make_run

PRESETS = [(method, preset) for method in Run.Method.values for preset in presets_of(method)]


def filled(owner, kind):
    corpus = make_corpus(owner, kind)
    make_documents(corpus, [{"text": "Some text", "time": "2024-03-05T12:00Z"}])
    return corpus


@pytest.fixture
def news(owner):
    return filled(owner, "articles")


def as_shown(form):
    """What a browser sends for a form that nobody has touched."""
    values = {field.html_name: field.value() for field in form}
    return {name: "" if value is None else value for name, value in values.items() if value is not False}


def launch(client, corpus, sent):
    response = client.post(f"/corpora/{corpus.pk}/runs/new/", sent)
    assert response.status_code == 302
    return corpus.runs.latest("pk")


def test_launching_takes_nothing_but_a_click(client, news):
    run = launch(client, news, {})
    assert (run.preset, run.settings) == ("default", presets_of("news")["default"])
    assert "No worker is running" in client.get(f"/runs/{run.pk}/").text
    assert "No worker is running" in client.get(f"/corpora/{news.pk}/runs/").text


@pytest.mark.parametrize(("method", "preset"), PRESETS)
@pytest.mark.parametrize("shown", ["default", "paper"])
def test_a_preset_gives_its_own_values_whichever_preset_the_form_showed(client, owner, method, preset, shown):
    corpus = filled(owner, "tweets" if method == "tweets" else "articles")
    sent = as_shown(SettingsForm(method=method, preset=shown, changes={}))
    assert launch(client, corpus, sent | {"preset": preset}).settings == presets_of(method)[preset]


def test_a_rerun_starts_from_all_that_the_run_was_given(client, owner, news):
    titles = filled(owner, "articles")
    changes = {"seed": 7, "topics": None, "report_level": False}
    sent = as_shown(SettingsForm(method="news", preset="paper", changes=changes))
    first = launch(client, news, sent | {"preset": "paper", "since": "2024-03-01", "titles": titles.pk})
    assert first.settings == presets_of("news")["paper"] | changes
    page = client.get(f"/corpora/{news.pk}/runs/new/", {"like": first.pk}).context
    second = launch(client, news, as_shown(page["form"]) | as_shown(page["settings"]) | {"settings-seed": 8})
    assert (second.preset, second.since, second.titles) == ("paper", first.since, titles)
    assert second.settings == first.settings | {"seed": 8}


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"settings-threshold": "2"}, "less than or equal to 1"),
        ({"settings-trigger_share": "0"}, "The setting “trigger_share” is wrong"),
        ({"since": "2024-03-02", "until": "2024-03-01"}, "is after the last"),
        ({"since": "2024-03-06"}, "The documents run from 2024-03-05 to 2024-03-05"),
        ({"until": "2024-03-04"}, "No document is dated within the chosen days"),
    ],
)
def test_a_wrong_value_is_explained_and_launches_nothing(client, news, sent, message):
    usual = as_shown(SettingsForm(method="news", preset="default", changes={}))
    assert message in client.post(f"/corpora/{news.pk}/runs/new/", usual | sent).text
    assert not Run.objects.exists()


def test_headlines_cannot_be_taken_from_a_corpus_of_strangers(client, news):
    theirs = {"titles": filled(None, "articles").pk}
    assert client.post(f"/corpora/{news.pk}/runs/new/", theirs).context["form"].errors["titles"]
    assert client.post(f"/api/v1/corpora/{news.pk}/runs/", theirs, "application/json").status_code == 404


def test_the_api_launches_lists_and_deletes_a_run(client, news):
    address = f"/api/v1/corpora/{news.pk}/runs/"
    run = client.post(address, {"preset": "paper", "settings": {"seed": 3}}, "application/json").json()
    assert (run["state"], run["settings"]) == ("queued", presets_of("news")["paper"] | {"seed": 3})
    assert [found["id"] for found in client.get(address, {"state": "queued"}).json()["results"]] == [run["id"]]
    assert client.post(address, {"settings": {"sede": 3}}, "application/json").status_code == 400
    assert client.delete(f"/api/v1/runs/{run['id']}/").status_code == 204
    assert client.get(address).json()["results"] == []


def test_the_api_launches_a_run_from_no_body_at_all(client, news):
    assert client.generic("POST", f"/api/v1/corpora/{news.pk}/runs/").json()["preset"] == "default"


def test_the_api_describes_every_setting(client, owner):
    news = client.get("/api/v1/methods/").json()["news"]
    settings = {setting["name"]: setting for setting in news["settings"]}
    assert settings.keys() == news["presets"]["paper"].keys()
    assert [settings["topics"][key] for key in ("title", "type", "nullable", "minimum")] == [
        "Topics",
        "integer",
        True,
        1,
    ]
    assert set(settings["segmenter"]["choices"]) == {"jieba", "rjieba"}


def test_a_run_keeps_the_dictionary_entries_that_it_saw(client, news):
    save_entry(news, KINDS["blocked"], "记者")
    run = launch(client, news, {})
    save_entry(news, KINDS["blocked"], "网友")
    assert "1 entry" in client.get(f"/runs/{run.pk}/").text
    assert client.get(f"/runs/{run.pk}/dictionaries.csv").getvalue().decode().splitlines()[1:] == [
        "blocked,记者,,,0,True"
    ]


def test_the_run_page_shows_what_the_method_reported(client, news):
    facts = {"skipped": {"not Chinese": 1234}, "trace": [-9.0, -5.0], "topics": [["球队"]]}
    made_with = {"settings": {"seed": 5}, "versions": {"gensim": "4.4"}, "model_hashes": {"reader.onnx": "ab12cd"}}
    run = make_run(news, [{"trigger": "访问"}], facts=facts, **made_with)
    page = client.get(f"/runs/{run.pk}/").text
    for shown in ("1,234", "not Chinese", "Log-likelihood", "球队", "访问", "Changed", "gensim 4.4", "0.1 s", "ab12cd"):
        assert shown in page


def test_deleting_a_run_leads_back_to_the_runs(client, tweet_run):
    assert "No events yet" in client.post(f"/runs/{tweet_run.pk}/delete/", follow=True).text
