from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from subjx.formats.rows.times import date_order, parse_time

CHINA = ZoneInfo("Asia/Shanghai")


@pytest.mark.parametrize(
    "value",
    [
        *(1790057580, "1790057580", 1790057580000, 1790057580.0, 46287.592361111, "20260922141300"),
        datetime(2026, 9, 22, 14, 13),
        "2026-09-22T06:13:00Z",
        "2026-09-22T14:13:00+08:00",
        "2026-09-22 06:13:00 UTC",
        "2026/9/22 14:13",
        "2026/9/22 下午 02:13",
        "2026/09/22 3:13:00 下午 GMT+9",
        "2026/09/22 1:13:00 AM GMT-5",
        "2026年09月22日 星期二 14:13",
        "2026年9月22日14时13分",
        "115/09/22 14:13",
        "Tuesday, 22 September 2026, 2:13 PM",
        "Sep 22, 2026 at 2:13pm",
        "Tue Sep 22 06:13:00 +0000 2026",
        "Tue Sep 22 14:13:00 CST 2026",
        "mardi 22 septembre 2026, 14:13",
        "martes, 22 de septiembre de 2026, 14:13",
        "22 九月 2026 14:13",
        "22/09/26 14:13",
    ],
)
def test_one_time_in_many_spellings(value):
    assert parse_time(value, "day-first", CHINA).isoformat() == "2026-09-22T14:13:00+08:00"


@pytest.mark.parametrize(
    ("clock", "expected"),
    [
        ("中午11:30", "02 11:30"),
        ("中午12:30", "02 12:30"),
        ("中午1:05", "02 13:05"),
        ("上午12:10", "02 00:10"),
        ("晚上8点半", "02 20:30"),
        ("晚上12:10", "03 00:10"),
        ("14时", "02 14:00"),
    ],
)
def test_parts_of_the_day(clock, expected):
    assert f"{parse_time(f'2026/3/2 {clock}', None, UTC):%d %H:%M}" == expected


def test_days_and_midnight():
    for value in date(2026, 9, 22), "20260922", "2026.9.22", "9/22/2026 12:00 AM":
        assert parse_time(value, "month-first", UTC) == datetime(2026, 9, 22, tzinfo=UTC)


@pytest.mark.parametrize(
    "value",
    [
        *("01/02/2026", "26/03/02", "昨天", "9月22日", "14:13", "2026-13-01", 7, True, "²"),
        *(float("nan"), "mar., 22 de dic. de 2026", "2026/9/22 14:13 IST", "2026/9/22 25:61"),
    ],
)
def test_what_is_not_certain_is_no_time(value):
    assert parse_time(value, None, UTC) is None


@pytest.mark.parametrize(
    ("values", "order"),
    [
        (["01/02/2026", "02/13/2026"], "month-first"),
        (["01.02.2026"], "day-first"),
        (["9/22/26"], "month-first"),
        (["26/03/02", "26/03/09", "26/04/15"], "year-first"),
        (["02/03/26", "09/03/26", "15/04/26"], "day-first"),
        (["26/03/02"], None),
        (["01/02/2026", "2026-02-13", None], None),
        (["13/02/2026", "02/13/2026"], None),
    ],
)
def test_the_order_is_taken_only_from_proof(values, order):
    assert date_order(values) == order


@given(
    st.lists(st.dates(date(2026, 1, 1), date(2026, 12, 31)), min_size=1),
    st.sampled_from(["%y/%m/%d", "%d/%m/%y", "%m/%d/%y", "%d/%m/%Y", "%m-%d-%Y", "%d.%m.%y"]),
)
def test_a_date_is_right_or_unread(days, spelling):
    cells = [day.strftime(spelling) for day in days]
    order = date_order(cells)
    for day, cell in zip(days, cells, strict=True):
        time = parse_time(cell, order, UTC)
        assert time is None or time.date() == day
