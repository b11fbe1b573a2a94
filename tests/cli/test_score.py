import pytest

import terazi
from terazi import metrics
from tests.helpers import mixed


def test_predictions_are_scored_with_costs(cli, write):
    rows = ["p,p"] * 150 + ["p,n"] * 40 + ["n,p"] * 60 + ["n,n"] * 250
    data = write("p.csv", "\n".join(["truth,guess", *rows]))
    options = [
        "--target",
        "truth",
        "--predicted",
        "guess",
        "--cost",
        "p as p=-1",
        "--cost",
        "p as n=100",
    ]
    (found,) = cli.json("score", data, *options)["predictions"]
    assert (found["metrics"]["accuracy"], found["metrics"]["total_cost"]) == (0.8, 3910)
    assert found["confusion"] == [[250, 60], [40, 150]]
    assert "3,910" in cli("score", data, *options)


def test_scores_get_delong_s_interval_and_test(cli, write):
    frame = mixed(blanks=0)
    data = write("s.csv", frame.write_csv())
    result = cli.json("score", data, "--target", "kind", "--score", "size", "--score", "noise")
    interval = metrics.roc_auc_interval(frame["kind"], frame["size"])
    assert result["scores"][0]["auc_interval"] == pytest.approx(interval)
    test = metrics.delong_test(frame["kind"], frame["size"], frame["noise"])
    assert (result["tests"][0]["method"], result["tests"][0]["p"]) == ("delong", test.p)
    assert "with --score" in cli.error("score", data, "--target", "kind", "--predicted", "size")


def test_classes_that_differ_only_in_case_are_merged_and_that_is_said():
    rows = {"y": ["Yes", "yes", "Yes", "no"], "said": ["Yes", "Yes", "no", "no"]}
    found = terazi.score(rows, target="y", predicted=["said"]).to_dict()
    assert found["predictions"][0]["metrics"]["accuracy"] == 0.75
    assert [each["code"] for each in found["warnings"]] == ["merged-values", "positive-class"]
