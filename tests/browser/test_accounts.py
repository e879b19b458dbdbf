import re

from playwright.sync_api import expect

from eventsite.first_account import first_account


def log_in(page, name, password):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Log in").click()


def test_an_account_is_created_used_disabled_and_enabled(open_page):
    admin, ann = open_page(first_account()), open_page()
    admin.on("dialog", lambda question: question.accept())
    admin.goto("/accounts/")
    admin.get_by_label("Username", exact=True).fill("Ann")
    admin.get_by_role("button", name="Create account").click()
    password = admin.locator("#secret").inner_text()

    ann.goto("/account/")
    log_in(ann, "Ann", password)
    ann.get_by_label("Name").fill("Script")
    ann.get_by_role("button", name="Create token").click()
    expect(ann.locator("#secret")).to_be_visible()
    ann.wait_for_load_state()
    assert ann.reload().request.method == "GET"
    expect(ann.locator("tbody tr")).to_have_count(1)

    admin.get_by_role("button", name="Disable").click()
    admin.get_by_role("button", name="Enable").click()
    expect(admin.get_by_role("status")).to_contain_text("can log in again")
    ann.locator("summary", has_text="Ann").click()
    ann.get_by_role("button", name="Log out").click()
    log_in(ann, "Ann", password)
    expect(ann).to_have_url(re.compile("/account/$"))
    expect(ann.get_by_role("heading", name="No API tokens yet")).to_be_visible()
