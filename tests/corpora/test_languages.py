import pytest

from corpora.deleting.services import undo_import
from corpora.imports.service import add_batch
from corpora.services import change_corpus, create_corpus
from extraction.languages.registry import tell_language
from tests.clients import api_client, page_client
from tests.factories import make_user

pytestmark = pytest.mark.django_db
ENGLISH, CHINESE = "The harbour bridge is closed", "港口大桥今天封闭"


def add(corpus, *texts):
    documents = [{"text": f"{text} {n}", "time": "2024-05-06 23:30"} for n, text in enumerate(texts)]
    upload = add_batch(corpus, corpus.memberships.get().user, documents)
    corpus.refresh_from_db()
    return upload


@pytest.mark.parametrize(
    ("texts", "code"),
    [
        ([ENGLISH, ENGLISH, CHINESE], "en"),
        (["@a_long_name 新款iPhone发布了 https://example.org/a/long/link/of/words"], "zh"),
        (["Ann Li (李安) opens the harbour bridge"], "en"),
        (["123", "🔥"], None),
    ],
)
def test_a_language_is_told_from_most_texts_words(texts, code):
    assert getattr(tell_language(texts), "code", None) == code


@pytest.mark.parametrize("kind", ["tweets", "articles"])
@pytest.mark.parametrize(("text", "name", "zone"), [(ENGLISH, "English", "UTC"), (CHINESE, "Chinese", "Asia/Shanghai")])
def test_the_first_import_gives_the_language_and_is_read_on_its_clock(kind, text, name, zone):
    owner = make_user()
    corpus = create_corpus(owner, "Harbour", kind)
    add(corpus, text)
    assert corpus.time_zone == zone
    assert corpus.documents.get().published_at.astimezone(corpus.zone).strftime("%d %H:%M") == "06 23:30"
    assert f"<dt>Language</dt><dd>{name}</dd>" in page_client(owner).get(f"/corpora/{corpus.pk}/").text


def test_the_language_follows_most_of_the_documents_and_the_zone_stays():
    corpus = create_corpus(make_user(), "Harbour", "tweets")
    add(corpus, ENGLISH)
    many = add(corpus, *[CHINESE] * 5)
    assert (corpus.language, corpus.time_zone) == ("zh", "UTC")
    undo_import(many)
    corpus.refresh_from_db()
    assert corpus.language == "en"


def test_what_a_person_has_set_stays_until_they_unset_it():
    owner = make_user()
    corpus = create_corpus(owner, "Harbour", "tweets", "Europe/Oslo", language="en")
    add(corpus, CHINESE)
    assert (corpus.language, corpus.time_zone) == ("en", "Europe/Oslo")
    change_corpus(corpus, language="")
    assert corpus.language == "zh"
    answer = api_client(owner).patch(f"/api/v1/corpora/{corpus.pk}/", {"language": "xx"}, format="json")
    assert (answer.status_code, "en, zh" in answer.text) == (400, True)
