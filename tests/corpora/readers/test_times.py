import datetime as dt
import json

import pytest

from tests.corpora.readers.samples import as_csv, as_workbook, read, utc

X_ID = "1789947440133046289"
ID_TIME = utc("2024-05-13 09:15")


def time_of(row, save=as_csv, **options):
    return read(save([["text", *row], ["Storm", *row.values()]]), **options)[0].time


@pytest.mark.parametrize(
    ("clock", "expected"),
    [
        ("9am", "06 09:00"),
        ("9 P.M.", "06 21:00"),
        ("9.30", "06 09:30"),
        ("9.30pm", "06 21:30"),
        ("9h30", "06 09:30"),
        ("21:30:05", "06 21:30:05"),
        ("12:05 AM", "06 00:05"),
        ("noon", "06 12:00"),
        ("24:00", "07 00:00"),
        ("晚上12点", "07 00:00"),
        ("中午12点", "06 12:00"),
        ("下午三点半", "06 15:30"),
        ("凌晨12点", "06 00:00"),
        ("上午九点十五分", "06 09:15"),
        ("11:30 CEST", "06 09:30"),
    ],
)
def test_a_clock_in_any_spelling_joins_its_day_under_any_names_or_in_one_cell(clock, expected):
    moment = utc(f"2024-05-{expected}")
    assert time_of({"Datum": "2024-05-06", "Wann": clock}) == moment
    assert time_of({"time": clock, "date": "6 May 2024"}) == moment
    assert time_of({"date": f"2024-05-06 {clock}"}) == moment


@pytest.mark.parametrize("cell", [dt.time(9, 30), 9.3, 930, 9.5 / 24, dt.timedelta(hours=9.5)])
def test_a_spreadsheet_s_clock_is_read_whatever_became_of_it(cell):
    assert time_of({"Day": dt.date(2024, 5, 6), "Post Time": cell}, as_workbook) == utc("2024-05-06 09:30")


def test_a_price_a_duration_and_a_count_are_no_clock():
    row = {"date": "2024-05-06", "price": "9.30", "duration": "3:45", "likes": "12"}
    assert time_of(row) == utc("2024-05-06")
    assert time_of(row, clock_column="price") == utc("2024-05-06 09:30")


def test_choosing_the_clock_as_the_time_finds_its_day():
    assert time_of({"date": "2024-05-06", "time": "9:30"}, time_column="time") == utc("2024-05-06 09:30")


@pytest.mark.parametrize(
    "row",
    [
        {"date": "2024-05-13 11:15:00 CEST"},
        {"date": "13 May 2024 17:15 (HKT)"},
        {"date": "May 13, 2024 5:15 AM ET"},
        {"date": "2024-05-13 11:15 Europe/Paris"},
        {"date": "2024-05-13 14:45 GMT+5:30"},
        {"date": "2024年5月13日 17:15 北京时间"},
        {"date": "Published 13 May 2024 at 10:15 BST by Ada"},
        {"date": "2024-05-13 18:15 Post staff"},
        {"date": "2024-05-13 18:15:00 来源：青岚日报"},
        {"Created At (UTC)": "2024-05-13 09:15"},
        {"created_utc": "2024-05-13 09:15"},
        {"Sent (GMT+8)": "2024-05-13 17:15"},
        {"发布时间（北京时间）": "2024-05-13 17:15"},
        {"Date": "2024-05-13", "Time (EDT)": "5:15am"},
        {"date": "2024-05-13 11:15", "timezone": "+0200"},
        {"date": "2024-05-13 11:15", "Time Zone": "Europe/Paris"},
        {"date": "2024-05-13", "time": "11:15", "tz": "200"},
        {"created_at": "2024-05-13 17:15:00 CST", "timezone": "+0800"},
        {"created_at": "2024-05-13 15:15:00 KGT", "timezone": "+0600"},
        {"Date (local)": "2024-05-13 11:15", "Date (UTC)": "2024-05-13 09:15"},
        {"created_at": "2024-05-13 11:15", "epoch": "1715591700"},
        {"sent_local": "2024-05-13 11:15", "sent_utc": "2024-05-13 09:15"},
        {"date": "2024-05-13", "time": "11:15", "UTC": "2024-05-13 09:15"},
        {"日期": "2024-05-13", "完整日期": "2024-05-13 18:15:00"},
        {"published_at": "2024-05-13 18:15", "timestamp": "1715991234"},
    ],
    ids=json.dumps,
)
def test_a_zone_is_obeyed_wherever_it_is_named(row):
    assert time_of(row, time_zone="Asia/Tokyo") == ID_TIME


def test_the_order_of_day_and_month_is_settled_despite_words_after_the_date():
    data = as_csv([["text", "date"], ["a", "01/02/2024 by Ada"], ["b", "13/02/2024 by Ada"]])
    assert read(data)[0].time == utc("2024-02-01")


@pytest.mark.parametrize("id", [X_ID, f"'{X_ID}'", f'"{X_ID}"', f"'{X_ID}", f'="{X_ID}"'])
def test_without_a_time_column_an_x_id_gives_the_time(id):
    (document,) = read(as_csv([["id", "text"], [id, "Storm"]]))
    assert (document.id, document.time) == (X_ID, ID_TIME)


def test_a_link_to_x_gives_the_time_too():
    assert time_of({"url": f"https://x.com/ada/status/{X_ID}?s=20"}) == ID_TIME


@pytest.mark.parametrize("id", ["7", "5033000000000001", "7368000000000000001", "1.78995E+18"])
def test_other_ids_give_no_time(id):
    assert time_of({"id": id}) is None


def test_an_id_gives_no_time_if_the_user_wants_none():
    assert time_of({"id": X_ID}, time_column="-") is None
