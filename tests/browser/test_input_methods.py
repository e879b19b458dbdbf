"""Judging and labelling in Chinese, with keys as Chromium gets them from an input method."""

from playwright.sync_api import expect

from annotation.judging.rounds import open_round
from annotation.models import GoldEvent, Verdict
from tests.annotation.scenes import triple_in
from tests.factories import make_corpus, make_documents, make_run, make_user

TAKEN = 229  # The code of any key that an input method has seen.
SENTENCES = ["青澜市代表团访问云岭市。", "云岭市市长会见代表团。"]


class InputMethod:
    def __init__(self, page):
        self.session = page.context.new_cdp_session(page)

    def press(self, code, key="Process", number=TAKEN, text=""):
        event = {"code": code, "key": key, "windowsVirtualKeyCode": number}
        self.session.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": text, **event})
        self.session.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})

    def write(self, letters, characters):
        """With keys on the way that would be shortcuts, and Enter to end it."""
        self.session.send("Input.imeSetComposition", {"text": letters, "selectionStart": 0, "selectionEnd": 0})
        for code, key in (("KeyC", "Process"), ("Digit1", "1"), ("Escape", "Escape"), ("Enter", "Enter")):
            self.press(code, key)
        self.session.send("Input.insertText", {"text": characters})
        self.press("Enter", "Enter", text="\r")  # Safari sends it after the composition has ended.


def news():
    owner = make_user()
    corpus = make_corpus(owner, "articles")
    [article] = make_documents(corpus, [{"title": "两市合作", "text": "".join(SENTENCES)}])
    return owner, corpus, article


def test_judging_with_an_input_method_on(open_page):
    owner, corpus, article = news()
    visit = triple_in(article, SENTENCES[0], "代表团", "访问", "云岭市")
    meeting = triple_in(article, SENTENCES[1], "云岭市市长", "会见", "代表团")
    page = open_page(owner, locale="zh-CN")
    page.goto(f"/rounds/{open_round(make_run(corpus, [visit, meeting])).pk}/")
    keys = InputMethod(page)
    expect(page.locator("#stage .claim")).to_contain_text("访问")  # The tally shows before the first tuple has come.
    expect(page.locator("#tally")).to_have_text("已评判 0 · 剩余 2")

    keys.press("KeyF")
    keys.press("Digit1", "１", 49)
    keys.write("qinglan", "青澜市代表团")
    expect(page.get_by_label("正确的主体")).to_have_value("青澜市代表团")
    expect(page.locator("#fix")).to_be_visible()
    expect(page.locator("#tally")).to_have_text("已评判 0 · 剩余 2")
    page.keyboard.press("Enter")
    expect(page.locator("#last")).to_contain_text("主体错误")
    keys.press("Space", "\u3000", 32)
    expect(page.locator("#stage .claim")).to_contain_text("会见")
    keys.press("KeyW", "ｗ", 87)
    expect(page.locator("#end")).to_be_visible()
    expect(page.locator("#saving")).to_have_text("已保存")
    given = Verdict.objects.order_by("pk").values_list("trigger", "answer", "correction")
    assert list(given) == [("访问", "wrong", "青澜市代表团"), ("会见", "wrong", "")]

    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Is this triple right?")


def test_labelling_with_an_input_method_on(open_page):
    owner, corpus, _ = news()
    page = open_page(owner, locale="zh-CN")
    page.goto(f"/corpora/{corpus.pk}/gold/new/")
    page.get_by_role("link", name="两市合作").click()
    page.wait_for_load_state()
    keys = InputMethod(page)
    select = "(p, [start, end]) => getSelection().setBaseAndExtent(p.firstChild, start, p.firstChild, end)"
    for code, span in (("Digit1", [0, 6]), ("Digit2", [6, 8])):
        page.locator("[data-source]", has_text="访问").evaluate(select, span)
        keys.press(code)
    page.get_by_label("客体").focus()
    keys.write("yunling", "云岭市；云岭")
    expect(page.get_by_label("客体")).to_have_value("云岭市；云岭")
    assert not GoldEvent.objects.exists()
    page.keyboard.press("Enter")
    expect(page.get_by_text("已保存“青澜市代表团 访问 云岭市”。")).to_be_visible()
    assert GoldEvent.objects.get().objects_accepted == ["云岭市", "云岭"]
