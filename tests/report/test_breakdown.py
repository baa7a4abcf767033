from datetime import date, datetime, timedelta

import polars as pl
import pytest

from sentail.report.breakdown import APART, Group, Grouper
from sentail.report.tally import Tally
from sentail.tables.cells import as_text

OUTCOMES = ("negative", "neutral", "positive")


def broken_down(values, outcomes="positive", day_first=None, column="column"):
    """In two batches, as a file would come."""
    rows = pl.DataFrame({"by": as_text(pl.Series(values)), "outcome": outcomes})
    grouper = Grouper(column, OUTCOMES, day_first)
    for batch in rows.iter_slices(len(values) // 2 + 1):
        grouper.add(*batch)
    return grouper.result({side: (rows["outcome"] == side).sum() for side in (*OUTCOMES, *APART)})


def numbers_of(by, values):
    outcomes = pl.Series(["positive"] * len(values))
    keys = Grouper(by.column, OUTCOMES, None).add(as_text(pl.Series(values)), outcomes)
    return by.numbers(keys).to_list()


def sizes(by):
    return [(group.name, group.total) for group in by.groups]


@pytest.mark.parametrize(
    "value",
    [
        date(2025, 3, 14),
        datetime(2025, 3, 14),
        "2025-03-14",
        "2025/3/14 00:10",
        "2025-03-14T00:10:59.123Z",
        "2025-03-14 00:10:00+03:00",
        "20250314",
        "14/03/2025",
        "14.3.2025",
        "3/14/2025 12:05 AM",
        "14 March 2025",
        "14-Mar-25",
        "March 14th, 2025",
        "Fri Mar 14 00:19:24 +0000 2025",
        "Fri, 14 Mar 2025 00:19:24 GMT",
        "١٤/٣/٢٠٢٥",
    ],
)
def test_dates_are_read_however_they_are_written(value):
    assert sizes(broken_down([value] * 3)) == [("14 Mar 2025", 3)]


@pytest.mark.parametrize(
    ("step", "count", "period", "periods"),
    [
        (timedelta(minutes=3), 400, "hour", 20),
        (timedelta(hours=1), 480, "day", 20),
        (timedelta(hours=6), 560, "week", 20),
        (timedelta(days=1), 731, "month", 24),
        (timedelta(days=2), 80, "month", 6),
        (timedelta(days=5), 365, "quarter", 20),
        (timedelta(days=20), 365, "year", 20),
    ],
)
def test_the_period_suits_the_span_and_the_rows(step, count, period, periods):
    by = broken_down([datetime(2024, 1, 1) + step * n for n in range(count)])
    assert (by.period, len(by.groups)) == (period, periods)
    assert sum(group.total for group in by.groups) == count


def test_gaps_stay_and_rows_with_no_date_are_counted():
    by = broken_down(["2025-01", "2025-02", "2025-04"] * 10 + [None, "unknown", "1899-12-30"])
    months = [("Jan 2025", 10), ("Feb 2025", 10), ("Mar 2025", 0), ("Apr 2025", 10)]
    assert sizes(by) == [*months, ("No date", 3)]


@pytest.mark.parametrize(
    "values", [["01/02/2025", "01/03/2025"], ["13/01/2025", "01/13/2025"], ["25/03/24", "26/03/24"]]
)
def test_an_unclear_order_is_never_guessed(values, caplog):
    by = broken_down(values)
    assert by.period is None
    assert sorted(group.name for group in by.groups) == sorted(values)
    assert "--day-first" in by.note
    assert "--day-first" in caplog.text


def test_the_order_follows_from_the_last_row_or_from_the_user():
    values = ["01/02/2025", "01/03/2025"] * 20
    assert sizes(broken_down(values, day_first=True)) == [("Feb 2025", 20), ("Mar 2025", 20)]
    assert sizes(broken_down(values, day_first=False)) == [("2 Jan 2025", 20), ("3 Jan 2025", 20)]
    assert broken_down([*values, "01/13/2025"]).groups[0].name == "2 Jan 2025"


@pytest.mark.parametrize(
    "values", [["1.2.10", "1.3.11"], ["Shift 10:00", "Shift 11:00"], ["2", "10"], ["2019", "2024"]]
)
def test_other_values_are_groups_and_numbers_keep_their_order(values):
    by = broken_down(values)
    assert (by.period, by.note, [group.name for group in by.groups]) == (None, None, values)


def test_many_groups_and_missing_values_leave_no_row_out():
    values = [f"shop {n}" for n in range(30) for _ in range(n + 1)] + [None, " ", ""]
    by = broken_down(values)
    assert {group.name for group in by.named} == {f"shop {n}" for n in range(10, 30)}
    assert sizes(by)[-2:] == [("No value", 3), ("All others", 55)]
    assert numbers_of(by, [None, "shop 0"]) == [20, 21]
    assert sizes(broken_down([None, None])) == [("No value", 2)]


def test_groups_that_differ_only_in_case_or_spaces_are_one():
    by = broken_down(["north", "North", " North", "NORTH", "North", "Old  Town", "old town"])
    assert sizes(by) == [("North", 5), ("Old Town", 2)]
    assert numbers_of(by, ["NORTH", "old town"]) == [0, 1]


@pytest.mark.parametrize(("negatives", "worst"), [(22, None), (45, "b")])
def test_a_group_stands_out_only_beyond_chance(negatives, worst):
    outcomes = ["negative"] * 20 + ["positive"] * 80
    outcomes += ["negative"] * negatives + ["positive"] * (100 - negatives)
    by = broken_down(["a"] * 100 + ["b"] * 100, outcomes)
    found = by.worst("negative", Group("All", {side: outcomes.count(side) for side in OUTCOMES}))
    assert by.groups[0].name == "b"
    assert (found and found.name) == worst


def test_a_full_tally_forgets_only_rare_keys():
    tally = Tally("key", most=50)
    for batch in range(10):
        tally.add(pl.DataFrame({"key": ["common"] * 3 + [f"{batch}-{n}" for n in range(40)]}))
        assert tally.table.height <= 50
    assert tally.table.filter(key="common")["count"].item() == 30


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("Order Date", 45730),
        ("التاريخ", "45730.01"),
        ("created_utc", 1741910400.0),
        ("timestamp_ms", 1741910400123),
        ("date", 20250314),
    ],
)
def test_numbers_are_dates_under_a_name_that_says_so(column, value):
    by = broken_down([value] * 3, column=column)
    assert sizes(by) == [("14 Mar 2025", 3)]
    assert numbers_of(by, [value]) == [0]


@pytest.mark.parametrize(
    ("column", "value"), [("postcode", 45730), ("wait time", 45730), ("phone", 1741910400)]
)
def test_other_numbers_are_groups(column, value):
    assert sizes(broken_down([value] * 3, column=column)) == [(str(value), 3)]
