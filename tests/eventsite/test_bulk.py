from django.db import connection

from eventsite import bulk

ROWS = [
    ([1, -2, 2**31 - 1], ["新闻", "", 'a "b", {c}'], {"score": 0.25, "words": ["🙂", None]}),
    ([], [], []),
    (None, None, None),
]


def test_arrays_and_json_come_back_as_they_were_copied_in(db):
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE copied (numbers integer[], texts text[], value jsonb)")
    bulk.copy_into("copied", {"numbers": "integer[]", "texts": "text[]", "value": "jsonb"}, ROWS)
    assert bulk.select("SELECT * FROM copied", []) == ROWS
    assert bulk.select("SELECT numbers[1] FROM copied WHERE texts = '{}' OR texts[1] = '新闻'", []) == [(1,), (None,)]
