import csv
import json
from pathlib import Path

from django.core.management import call_command
from playwright.sync_api import expect

import annotation
from extraction.exploring.settings import presets_of
from extraction.models import Run
from extraction.runs.services import delete_run
from tests.factories import make_corpus, make_documents, make_run, make_user

DEMO = Path(annotation.__file__).parent / "demo"


def upload_and_run(page, kind, file):
    page.goto("/corpora/new/")
    page.get_by_label("Name", exact=True).fill("May")
    page.get_by_label(kind).check()
    page.get_by_role("button", name="Create").click()
    page.get_by_label("Files").set_input_files(DEMO / file)
    page.get_by_role("button", name="Import").click()
    page.get_by_role("link", name="Find events").click()
    start_and_explore(page)


def start_and_explore(page):
    page.get_by_role("button", name="Start the run").click()
    page.get_by_role("link", name="Explore all").click(timeout=180_000)
    expect(page.get_by_role("heading", level=1)).to_have_text("Events")


def export(page, label):
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name=label).click()
    return Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()


def test_posts_go_from_upload_to_export_and_a_fix_reaches_the_next_run(open_page, worker, tmp_path):
    page = open_page(make_user())
    upload_and_run(page, "Posts, as from", "tweets.jsonl")
    call_command("extract", "tweets", DEMO / "tweets.jsonl", "--output", tmp_path / "command.jsonl")
    assert export(page, "JSON Lines") == (tmp_path / "command.jsonl").read_text(encoding="utf-8").splitlines()

    page.locator(".timeline a", has_text="6 May 2024").click()
    page.locator("#facets").get_by_role("link", name="Dublin").click()
    page.wait_for_url("**/events/?since=2024-05-06&until=2024-05-06&location=Dublin")
    assert [row["entity"] for row in csv.DictReader(export(page, "CSV"))] == ["Norvale Air"]

    page.locator("a.headline").click()
    expect(page.locator(".text mark.slot-location").first).to_have_text("Dublin")
    page.get_by_role("group", name="Fix Norvale Air").get_by_text("It has another name").click()
    page.get_by_label("The usual name of Norvale Air").fill("Norvale Airways")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("another name for “Norvale Airways”")
    page.get_by_role("link", name="the next run").click()
    start_and_explore(page)
    expect(page.locator("ol.events")).to_contain_text("Norvale Airways")


def test_news_goes_from_upload_to_export(open_page, worker):
    page = open_page(make_user())
    upload_and_run(page, "News articles", "news.jsonl")
    page.get_by_role("searchbox").fill("访问 云岭")
    page.keyboard.press("Enter")
    page.wait_for_url("**/events/?q=*")
    shown = page.locator("ol.events > li").count()
    rows = [json.loads(line) for line in export(page, "JSON Lines")]
    assert len(rows) == shown
    assert rows[0]["trigger"] == "访问"
    assert any(line.split()[2] == "<urn:eventsite:trigger/访问>" for line in export(page, "N-Triples"))

    page.locator("a.headline").first.click()
    expect(page.locator(".context mark.slot-trigger")).to_have_text("访问")
    name = rows[0]["subject_name"] or rows[0]["subject"]
    page.locator("aside a.tuple", has_text=name).first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def launch_form(open_page):
    user = make_user()
    corpus = make_corpus(user, "articles")
    make_documents(corpus, ["海燕队击败山鹰队。"])
    page = open_page(user)
    page.goto(f"/corpora/{corpus.pk}/runs/new/")
    return page


def test_choosing_a_preset_fills_in_its_settings_also_after_back_and_a_waiting_run_is_cancelled(open_page):
    page = launch_form(open_page)
    page.get_by_text("All settings").click()
    page.get_by_label("Paper:").check()
    expect(page.get_by_label("Segmenter")).to_have_value("jieba")
    page.goto("/")
    page.go_back()
    expect(page.get_by_label("Paper:")).to_be_checked()
    expect(page.get_by_label("Segmenter")).to_have_value("jieba")
    page.get_by_label("Seed").evaluate("field => field.closest('details').open = true")
    page.get_by_label("Seed").fill("4")
    page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_text("No worker is running")).to_be_visible()
    assert Run.objects.get().settings == presets_of("news")["paper"] | {"seed": 4}
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Cancelled")


def test_a_wrong_value_in_the_closed_settings_is_shown_and_a_deleted_run_stops_running(open_page):
    page = launch_form(open_page)
    page.get_by_text("All settings").click()
    page.get_by_label("Seed").fill("1.5")
    page.get_by_text("All settings").click()
    page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_label("Seed")).to_be_focused()
    page.get_by_label("Seed").fill("1")
    page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_text("Waiting to start")).to_be_visible()
    delete_run(Run.objects.get())
    expect(page.get_by_role("heading", level=1)).to_have_text("Not found")


def test_a_place_on_the_map_and_a_counterpart_are_chosen_by_keyboard_on_a_phone(open_page):
    user = make_user()
    events = [{"entity": "Orla", "location": place} for place in ("Leeds", "Leeds", "Lyon")]
    run = make_run(make_corpus(user), events)
    page = open_page(user, viewport={"width": 360, "height": 740}, color_scheme="dark")
    page.goto(f"/runs/{run.pk}/map/")
    page.get_by_role("link", name="Skip the map").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_url("**/map/?location=Leeds")
    expect(page.get_by_role("status")).to_have_text("2 events")

    page.goto(f"/runs/{run.pk}/entity/?name=Orla")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_title("The events with Lyon").press("Enter")
    expect(page.get_by_role("status")).to_have_text("1 event")
