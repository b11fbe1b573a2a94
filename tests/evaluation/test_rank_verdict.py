import pytest

import terazi
from terazi.evaluation.mean_ranks import MeanRanks
from terazi.metrics.catalog import METRICS
from terazi.report.mean_ranks import ranks_verdict
from tests.helpers import mixed


def ranked(tables, metric="accuracy"):
    """Each table is the scores of c, b and a, as far as it goes. The baseline scores 0.5."""
    names = list("cba")[: len(tables[0])]
    scores = {
        f"table {number}": dict(zip(names, each, strict=True), baseline=0.5)
        for number, each in enumerate(tables)
    }
    return MeanRanks(METRICS[metric], scores, names)


def words(ranks):
    return " ".join(ranks_verdict(ranks))


def test_an_exact_tie_names_no_winner():
    ranks = ranked([[0.9, 0.8, 0.1], [0.4, 0.8, 0.1]] * 4)
    assert (ranks.verdict.best, ranks.verdict.tied, ranks.verdict.equal) == ("b", ("c",), ("c",))
    assert words(ranks) == (
        "b and c tie exactly, at a mean rank of 1.50."
        " Each does better than always deciding the same on at least 4 of the 8 tables."
        " Every other model is shown to be worse."
    )


def test_two_specs_of_one_model_tie():
    tables = [mixed(60, seed) for seed in range(2)]
    result = terazi.rank(tables, models=["nb:smoothing=1", "nb"], resampling="cv:2", jobs=1)
    assert result.verdict.equal == ("nb:smoothing=1",)
    assert result.to_dict()["verdict"]["equal"] == ["nb:smoothing=1"]
    assert "best" not in str(result)


@pytest.mark.parametrize(("metric", "best", "wins"), [("accuracy", "c", 3), ("error_rate", "b", 1)])
def test_the_best_model_is_set_against_the_baseline(metric, best, wins):
    ranks = ranked([[0.9, 0.8], [0.7, 0.6], [0.6, 0.5], [0.5, 0.4]], metric)
    assert words(ranks).startswith(f"{best} has the best mean rank, and every other")
    assert f"always deciding the same on {wins} of the 4 tables." in words(ranks)


@pytest.mark.parametrize("table", [[0.9, 0.8], [0.9, 0.8, 0.7]])
def test_the_tables_said_to_be_needed_are_the_fewest_that_can_show_a_difference(table):
    last = "cba"[len(table) - 1]
    needed = next(count for count in range(2, 20) if ranked([table] * count).differ("c", last))
    assert f"takes at least {needed} tables" in words(ranked([table] * (needed - 1)))
    assert "takes at least" not in words(ranked([table] * needed))


def test_a_model_within_the_critical_difference_may_be_behind_by_chance():
    said = words(ranked([[0.9, 0.8, 0.7]] * 5))
    assert "b is behind, but on these tables that may be chance." in said
