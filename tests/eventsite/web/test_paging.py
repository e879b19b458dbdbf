import datetime
import functools

import pytest
from django.db.models import Count, Max
from django.db.models.functions import Length
from django.http import QueryDict

from eventsite.errors import Refusal
from eventsite.web.paging import in_order, page_of, paginate
from tests.factories import make_corpus, make_documents

TIMES = [None, "2020-03-05T10:00:00.000001Z", "2020-03-05T10:00:00.000002Z", None, "1999-01-01T00:00:00Z"]
ORDERINGS = [
    ["id"],
    ["-id"],
    ["published_at"],
    ["-published_at"],
    ["category", "-published_at"],
    ["-category", "published_at"],
    ["-published_at", "category"],
    ["-length", "published_at"],
]


@pytest.fixture
def documents(db):
    corpus = make_corpus()
    make_documents(corpus, [{"text": "x" * (n % 4), "time": TIMES[n % 5], "category": "abc"[n % 3]} for n in range(31)])
    return corpus.documents.annotate(length=Length("text"))


def sorted_by_hand(rows, ordering):
    def compare(one, other):
        for name in [*ordering, "-id" if ordering[-1].startswith("-") else "id"]:
            first, second = getattr(one, name.lstrip("-")), getattr(other, name.lstrip("-"))
            if first != second:
                if first is None or second is None:
                    return 1 if first is None else -1
                return 1 if (first > second) != name.startswith("-") else -1
        return 0

    return sorted(rows, key=functools.cmp_to_key(compare))


def pages(rows, ordering, size):
    found = [paginate(rows, ordering, None, size)]
    while found[-1].next:
        found.append(paginate(rows, ordering, found[-1].next, size))
    return found


@pytest.mark.parametrize("size", [1, 4, 31])
@pytest.mark.parametrize("ordering", ORDERINGS, ids=" ".join)
def test_pages_hold_every_row_once_and_in_order_whatever_the_ties_and_nulls(documents, ordering, size):
    expected = sorted_by_hand(documents, ordering)
    assert [row for page in pages(documents, ordering, size) for row in page] == expected
    assert list(in_order(documents, ordering)) == expected


@pytest.mark.parametrize("ordering", ORDERINGS, ids=" ".join)
def test_going_back_gives_the_same_pages(documents, ordering):
    *earlier, page = pages(documents, ordering, 4)
    for expected in reversed(earlier):
        page = paginate(documents, ordering, page.previous, 4)
        assert (page.rows, page.next) == (expected.rows, expected.next)
    assert page.previous is None


def test_no_row_repeats_or_goes_missing_while_rows_are_added(documents):
    before, seen, cursor = set(documents), [], None
    while True:
        page = paginate(documents, ["-published_at"], cursor, 7)
        seen += page.rows
        if not (cursor := page.next):
            break
        make_documents(seen[0].corpus, [{"text": "new", "time": time} for time in TIMES])
    assert len(seen) == len(set(seen))
    assert before <= set(seen)


def test_grouped_rows_are_paged_by_their_totals(documents):
    groups = documents.values("category").annotate(size=Count("id"), last=Max("published_at"))
    found = [row for page in pages(groups, ["-size", "category"], 1) for row in page]
    assert [(row["category"], row["size"]) for row in found] == [("a", 11), ("b", 10), ("c", 10)]
    assert found[0]["last"] == datetime.datetime(2020, 3, 5, 10, 0, 0, 2, datetime.UTC)


def test_a_page_neither_counts_nor_skips_rows(documents, django_assert_max_num_queries):
    cursor = paginate(documents, ["published_at"], None, 4).next
    with django_assert_max_num_queries(2) as queries:
        paginate(documents, ["published_at"], cursor, 4)
    assert not any("COUNT(" in query["sql"] or "OFFSET" in query["sql"] for query in queries)


def test_a_cursor_that_is_damaged_or_from_another_ordering_is_refused(documents):
    cursor = paginate(documents, ["id"], None, 4).next
    for wrong in ["nonsense", "文.字", cursor[1:], cursor]:
        with pytest.raises(Refusal, match="first page"):
            paginate(documents, ["category"], wrong)


def test_an_ordering_that_is_not_listed_is_refused(documents):
    with pytest.raises(Refusal, match="Choose from: newest"):
        page_of(QueryDict("ordering=corpus__memberships__user__password"), documents, {"newest": ["-id"]})
