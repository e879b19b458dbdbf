import pytest

from tests.factories import make_corpus, make_user


@pytest.fixture
def owner(db):
    return make_user("olga")


@pytest.fixture
def posts(owner):
    return make_corpus(owner)


@pytest.fixture
def news(owner):
    return make_corpus(owner, "articles")
