from pathlib import Path

from playwright.sync_api import expect

from tests.factories import make_corpus, make_user


def choose_file(open_page, kind, content):
    user = make_user()
    corpus = make_corpus(user, kind)
    page = open_page(user)
    page.goto(f"/corpora/{corpus.pk}/imports/new/")
    page.get_by_label("Files").set_input_files({"name": "export.csv", "mimeType": "text/csv", "buffer": content})
    return corpus, page


def test_a_file_is_imported_with_one_click_and_its_bad_rows_are_downloaded(open_page, worker):
    _, page = choose_file(open_page, "tweets", b"text,date\nStorm,2031-03-05\n,<script>x()</script>\n")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#imported")).to_have_text("1")
    expect(page.get_by_role("cell", name="<script>x()</script>")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all").click()
    assert "export.csv,line 3," in Path(download.value.path()).read_text("utf-8-sig")


def test_an_ambiguous_file_asks_its_questions_and_previews_the_answers(open_page, worker):
    corpus, page = choose_file(open_page, "articles", "海燕队获胜,海燕队击败山鹰队。,01/02/2031\n".encode("gbk"))
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("alert")).to_contain_text("Which column holds the text?")
    page.get_by_label("Text", exact=True).select_option("column 2")
    expect(page.get_by_role("alert")).to_contain_text("day first or month first")
    page.get_by_label("Date order").select_option("dmy")
    expect(page.get_by_role("cell", name="1 Feb 2031")).to_be_visible()
    page.reload()
    expect(page.get_by_label("Date order")).to_have_value("dmy")
    page.get_by_label("Title").select_option("column 1")
    expect(page.locator("td strong")).to_have_text("海燕队获胜")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#imported")).to_have_text("1")
    assert corpus.documents.get().title == "海燕队获胜"
