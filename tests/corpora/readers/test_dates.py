import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from corpora.readers.dates import read_date, read_dates
from eventsite.errors import Refusal
from tests.corpora.readers.samples import as_csv, as_workbook, read, utc

MOMENT = utc("2012-10-13 20:19:24")


def column(*dates):
    return as_csv([["text", "date"], *(["Hello", date] for date in dates)])


@pytest.mark.parametrize(
    "value",
    [
        "2012-10-13T20:19:24Z",
        "2012-10-13T20:19:24.987+00:00",
        "2012-10-14 04:19:24+0800",
        "2012-10-13 20:19:24 UTC",
        "20121013T201924Z",
        "20121013201924",
        "Sat Oct 13 20:19:24 +0000 2012",
        "Sat, 13 Oct 2012 16:19:24 EDT",
        "Sun Oct 14 2012 04:19:24 GMT+0800 (China Standard Time)",
        "October 13th, 2012 at 8:19:24 pm",
        "13/10/2012 20:19:24",
        "10/13/2012 8:19:24 PM",
        "13.10.2012, 20:19:24",
        "13-Oct-12 20:19:24",
        "2012/10/13 20:19:24",
        "2012年10月13日 20:19:24",
        "２０１２年１０月１３日（星期六）晚上8点19分24秒",
        "1350159564",
        "1350159564.5",
        "1350159564123",
        "41195.84680556",
    ],
)
def test_one_moment_is_read_from_each_of_its_spellings(value):
    assert read(column(value))[0].time == MOMENT


@pytest.mark.parametrize("value", ["2020年3月5日", "2020-3-5", "20200305", "5 March 2020", 43895, dt.date(2020, 3, 5)])
def test_a_day_is_its_midnight(value):
    assert read_date(value) == dt.datetime(2020, 3, 5)


@pytest.mark.parametrize("value", ["soon", "2012", "10:30", "2012-02-30", "3月5日", "1.35E+12", "1 Jan 2012 10:00 XST"])
def test_what_is_no_whole_date_leaves_its_row_undated(value):
    _, document = read(column("2012-10-13", value))
    assert (document.time, document.unread_time, document.metadata) == (None, value, {"date": value})


def test_a_blank_date_leaves_a_document_without_one():
    assert [document.time for document in read(column("", "NaT", "n/a"))] == [None] * 3


def test_the_last_row_can_settle_the_order_of_the_whole_column():
    assert read(column("2012-01-01", *["01/02/2012"] * 500, "13/02/2012"))[1].time == utc("2012-02-01")
    assert read(column(*["01/02/2012"] * 500, "02/13/2012"))[0].time == utc("2012-01-02")


def test_an_order_that_stays_open_is_asked_for():
    data = column("01/01/2012", "01/02/2012")
    with pytest.raises(Refusal, match=r'"01/02/2012" at line 3 could be day first or month first.*date_order'):
        read(data)
    assert read(data, date_order="mdy")[1].time == utc("2012-01-02")


def test_no_order_is_asked_for_when_it_makes_no_difference():
    assert read(column("03/03/2012"))[0].time == utc("2012-03-03")


def test_a_column_that_mixes_orders_is_refused():
    with pytest.raises(Refusal, match="mix orders"):
        read_dates(["13/10/2012", "10/14/2012"])


def test_dates_that_a_spreadsheet_converted_only_in_part_are_not_trusted():
    with pytest.raises(Refusal, match="swapped day and month"):
        read(as_workbook([["text", "date"], ["One", dt.date(2012, 1, 10)], ["Two", "13/10/2012"]]))


def test_the_time_zone_applies_only_to_times_that_name_none():
    naive, aware = read(column("2012-10-14 04:19:24", "2012-10-13T20:19:24Z"), time_zone="Asia/Shanghai")
    assert naive.time == aware.time == MOMENT


def test_cst_is_chinas_in_a_chinese_corpus():
    assert read_date("Sun Oct 14 04:19:24 CST 2012", zone=ZoneInfo("Asia/Shanghai")) == MOMENT
