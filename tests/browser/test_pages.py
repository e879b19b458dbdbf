import pytest
from playwright.sync_api import expect

from tests.clients import page_client
from tests.everywhere.table import TABLE
from tests.everywhere.world import World

WATCH = """window.violations = [];
addEventListener("securitypolicyviolation", (e) => violations.push(`${e.violatedDirective} ${e.blockedURI}`));"""
UNLABELLED = """[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
    .filter((field) => !field.labels.length && !field.ariaLabel).map((field) => field.outerHTML)"""


def whole_pages(world):
    client = page_client(world.owner)
    names = (name for name in TABLE if "GET" in TABLE[name] and not name.startswith("api:"))
    return [name for name in names if client.get(world.address(name)).getvalue().startswith(b"<!doctype")]


@pytest.mark.parametrize("kind", ["tweets", "articles"])
def test_every_page_obeys_the_content_policy_fits_a_phone_and_labels_its_fields(open_page, live_server, kind):
    world, problems = World(kind), []
    world.make_owner_an_administrator()
    page = open_page(world.owner, viewport={"width": 360, "height": 740})
    page.add_init_script(WATCH)
    page.on("request", lambda sent: sent.url.startswith((live_server.url, "data:")) or problems.append(sent.url))
    page.on("response", lambda answer: answer.status < 400 or problems.append((answer.url, answer.status)))
    for name in whole_pages(world):
        assert "default-src 'none'" in page.goto(world.address(name)).headers["content-security-policy"]
        expect(page.locator(".htmx-request")).to_have_count(0)
        problems += [(name, problem) for problem in page.evaluate("violations") + page.evaluate(UNLABELLED)]
        if page.evaluate("document.documentElement.scrollWidth") > 360:
            problems.append((name, "wider than the screen"))
    assert problems == []


def test_the_api_reference_works_offline_and_can_make_a_call(open_page):
    world = World()
    page = open_page(world.owner)
    page.add_init_script(WATCH)
    page.goto("/api/v1/docs/")
    page.locator("#operations-account-account_retrieve .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text(world.owner.username)
    assert page.evaluate("violations") == []


def test_a_name_is_added_found_and_deleted_by_keyboard(open_page):
    world = World()
    page = open_page(world.owner)
    page.on("dialog", lambda question: question.accept())
    page.goto(world.address("dictionaries"))
    page.get_by_role("link", name="Add an entry").press("Enter")
    page.get_by_label("Name", exact=True).press_sequentially("北京\n")
    expect(page.get_by_role("status")).to_contain_text("“北京” is saved")
    page.wait_for_load_state()
    page.keyboard.press("/")
    page.keyboard.type("北京\n")
    expect(page.locator("tbody tr")).to_have_count(1)
    assert page.url.endswith("/?q=%E5%8C%97%E4%BA%AC")
    page.get_by_role("link", name="Edit 北京").press("Enter")
    page.get_by_role("button", name="Delete").press("Enter")
    expect(page.get_by_role("heading", name="No entry matches")).to_be_visible()
