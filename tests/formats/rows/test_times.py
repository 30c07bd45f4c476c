from datetime import date, datetime

import pytest

from subjx.formats.rows.times import date_order, parse_time


@pytest.mark.parametrize(
    "value",
    [
        *(1790086380, "1790086380", 1790086380000, 1790086380.0, 46287.592361111),
        datetime(2026, 9, 22, 14, 13),
        "2026-09-22T14:13:00Z",
        "2026-09-22T14:13:00+08:00",
        "2026-09-22 14:13:00 UTC",
        "2026/9/22 14:13",
        "2026/9/22 下午 02:13",
        "2026年09月22日 星期二 14:13",
        "2026年9月22日14时13分",
        "Tuesday, 22 September 2026, 2:13 PM",
        "Sep 22, 2026 at 2:13pm",
        "Tue Sep 22 14:13:00 +0800 2026",
        "22/09/26 14:13",
    ],
)
def test_one_time_in_many_spellings(value):
    assert parse_time(value, "day-first") == datetime(2026, 9, 22, 14, 13)


def test_days_and_midnight():
    for value in date(2026, 9, 22), "20260922", "2026.9.22", "9/22/2026 12:00 AM":
        assert parse_time(value, "month-first") == datetime(2026, 9, 22)


@pytest.mark.parametrize(
    "value", ["01/02/2026", "昨天", "9月22日", "14:13", "2026-13-01", 7, True, float("nan"), "²"]
)
def test_what_is_not_certain_is_no_time(value):
    assert parse_time(value, None) is None


def test_the_order_is_taken_only_from_proof():
    assert date_order(["01/02/2026", "02/13/2026"]) == "month-first"
    assert date_order(["01.02.2026"]) == "day-first"
    assert date_order(["01/02/2026", "2026-02-13", None]) is None
    assert date_order(["13/02/2026", "02/13/2026"]) is None
