from datetime import date

import pytest

from ddi_core.regimen.files import stops

TODAY = date(2024, 6, 5)


@pytest.mark.parametrize(
    "cell",
    [
        "2024-06-04",
        "2024-01-12T08:00:00Z",
        "31/01/2024",
        "1/31/24 8:00 PM",
        "03.04.2024",
        "4 Jun 2024",
        "June 4, 2024",
        "04-JUN-24",
        "20240604",
        "45000",
        "45000.5",
        "2023",
        "May 2024",
    ],
)
def test_a_date_that_has_passed(cell):
    assert stops.by_date(cell, TODAY).skipped


@pytest.mark.parametrize(
    "cell",
    [
        "2024-06-05",
        "2024-12-01",
        "07/08/2024",
        "46000",
        "2024",
        "June 2024",
        "9999-12-31",
        "1900-01-01",
        "1970-01-01",
        "0000-00-00",
        "90",
        "3 May",
        "10 days",
        "until next review",
        "-",
        "9" * 30,
    ],
)
def test_a_date_that_has_not_passed_or_is_no_date(cell):
    assert stops.by_date(cell, TODAY) == stops.CURRENT


def test_an_order_of_day_and_month_that_matters_is_not_guessed():
    stop = stops.by_date("01/09/2024", TODAY)
    assert not stop.skipped
    assert "01/09/2024" in stop.doubt


def test_other_dates_settle_the_order_of_day_and_month():
    assert stops.by_date("01/09/2024", TODAY, stops.day_orders(["01/31/2024"])).skipped
    assert stops.by_date("01/09/2024", TODAY, stops.day_orders(["31/01/2024"])) == stops.CURRENT
    assert stops.by_date("01/09/2024", TODAY, stops.day_orders(["31/01/2024", "01/31/2024"])).doubt


@pytest.mark.parametrize(
    "status", ["Stopped.", "DISCONTINUED - rash", "d/c", "entered-in-error", "not_taken"]
)
def test_ended_statuses(status):
    assert stops.by_status(status).skipped


@pytest.mark.parametrize(
    "status", ["", "on-hold", "draft", "not stopped", "stop on Friday", "stopped, restarted"]
)
def test_statuses_that_are_checked(status):
    assert stops.by_status(status) == stops.CURRENT
