"""Typed numbers and Back, which each browser handles in its own way."""

from terazi.web.watched_run import WatchedRun
from tests.web.test_runs import table_text

COST, START = "[name=cost]", "#question button.primary"


def test_typed_costs_are_read_rightly_and_back_loses_nothing(firefox, bench, write):
    key = bench.workspace.files.add(write("T.csv", table_text(("BAD", "GOOD", "GOOD"))))
    firefox.goto(f"{bench.address}tables/{key}/question?has_models=yes&model=nb&resampling=cv:2")
    firefox.fill(COST, "1,500")
    firefox.click(START)
    assert "Write 1500 or 1.5" in firefox.inner_text("[role=alert]")
    assert firefox.input_value(COST) == "1,500"

    firefox.fill(COST, "2,5")
    firefox.click(START)
    firefox.wait_for_selector("#explorer #miss")
    [(_, run)] = bench.workspace.shelf(WatchedRun).newest_first()
    assert run.result.to_dict()["costs"] == [[0, 2.5], [1, 0]]
    assert firefox.input_value("#miss") == "2.5"
    firefox.fill("#miss", "1/6")
    assert "0.857" in firefox.inner_text("#at")

    firefox.goto(bench.address)
    firefox.go_back()
    assert firefox.input_value("#miss") == "1/6"
    assert "0.857" in firefox.inner_text("#at")
    firefox.go_back()
    assert firefox.input_value(COST) == "2,5"
    assert "Starting" not in firefox.inner_text("#question [role=status]")
