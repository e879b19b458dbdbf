import pytest

from corpora.models import Entry
from tests.factories import make_corpus, make_user


@pytest.fixture
def owner(db):
    return make_user()


@pytest.fixture
def corpus(owner):
    return make_corpus(owner, "articles")


@pytest.fixture
def held(corpus):
    """held(kind) is what the next run would be given: each text with its type and its aliases."""

    def entries(kind="names"):
        found = Entry.objects.filter(dictionary__corpus=corpus, dictionary__kind=kind, removed=False)
        return {entry.text: (entry.type, *entry.aliases) for entry in found}

    return entries
