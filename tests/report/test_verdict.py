"""The verdict's words, checked against the figures that the same result gives as data."""

import re
import shlex

import numpy as np
import polars as pl
import pytest
from sklearn.metrics import average_precision_score, precision_score, recall_score

import terazi
from terazi.evaluation.cost_range import CostRange
from terazi.learners.catalog import NAMES
from terazi.report.evidence import evidence
from terazi.report.model_names import MEANINGS
from terazi.report.verdict import advice
from tests.helpers import mixed

MODELS = ["c45", "nb", "tan", "logistic", "knn:k=15"]


def compare(data, **options):
    return terazi.compare(data, **{"models": MODELS, "resampling": "cv:5"} | options)


def said(result):
    return " ".join(str(result).split())


def verdict_of(result):
    """Its sentences, up to the first table."""
    words = " ".join(str(result).split("Verdict: ")[1].split("\n\n")[0].split())
    return re.split(r"(?<=\.) (?=[A-Z])", words)


def numbers(sentence):
    return [float(each) for each in re.findall(r"-?\d+\.\d+", sentence)]


def standings(result):
    rows = re.findall(r"^  (\S+) +(recommended|best score|tied)  ", str(result), re.MULTILINE)
    return dict(rows)


def unequal(rare="yes", common="no", rows=1000):
    """The class is a tenth of the rows, and is seldom the likelier one."""
    random = np.random.default_rng(0)
    is_rare = np.arange(rows) % 10 == 0
    risk = random.normal(size=rows) + 0.8 * is_rare
    return pl.DataFrame({"risk": risk, "y": np.where(is_rare, rare, common)})


def test_every_model_s_name_has_a_meaning():
    assert set(MEANINGS) == set(NAMES)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("options", [{}, {"costs": "a as b=4"}, {"metric": "log_loss"}])
def test_five_sentences_of_advice_agree_with_one_another_and_with_the_table(options, seed):
    result = compare(mixed(150, seed), **options)
    found, scale = result.to_dict(), 1 if options else 100
    verdict, scores = found["verdict"], {each["name"]: each["score"] for each in found["models"]}
    use, expect, gain, readable, caution = verdict_of(result)

    assert use.startswith(f"Use {verdict['recommended']} (")
    assert standings(result)[verdict["recommended"]] == "recommended"
    promised = [verdict["expected_score"], *verdict["expected_interval"]]
    assert numbers(expect)[:3] == pytest.approx([scale * round(each, 3) for each in promised])
    gap, baseline = numbers(gain)
    assert baseline == pytest.approx(scale * round(scores["baseline"], 3))
    assert gap == pytest.approx(abs(baseline - numbers(expect)[0]))
    assert "read" in readable
    assert caution.startswith("Watch out:")
    tested = f"{scores[verdict['recommended']]:.3f}"
    differs = tested != f"{verdict['expected_score']:.3f}"
    assert (f"not the table's {tested}" in said(result)) == differs
    assert numbers(expect)[3:] == pytest.approx([scale * float(tested)] if differs else [])
    assert not re.search("tied|interval|significan", " ".join(verdict_of(result)))


def test_the_readable_model_is_named_with_what_it_gives_up():
    result = compare(mixed(300), models=["c45:max_depth=1", "tan"], costs="a as b=2")
    sentence, readable = verdict_of(result)[3], result.to_dict()["verdict"]["readable"]
    assert "--pick c45:max_depth=1 (a decision tree)" in sentence
    assert numbers(sentence) == pytest.approx([readable["behind"]], abs=0.001)
    assert "None of the models" in verdict_of(compare(mixed(), models="tan"))[3]


def test_on_an_exact_tie_no_winner_is_named_whatever_the_order():
    result = compare(mixed(), models={"one": "nb", "same": "nb"})
    assert re.match(r"Use one .* or same: they did exactly as well", verdict_of(result)[0])
    assert "has the best" not in said(result)
    assert "best score" not in standings(result).values()
    assert str(result) == str(compare(mixed(), models={"same": "nb", "one": "nb"}))


def test_a_table_with_nothing_to_learn_is_called_so():
    frame = unequal().with_columns(pl.col("risk").shuffle(seed=0))
    result = compare(frame)
    assert "nothing to learn about y" in verdict_of(result)[0]
    assert len(verdict_of(result)) <= 5
    assert "--cost" not in said(result)
    assert "learned anything" in verdict_of(compare(frame, models="knn:k=1", metric="precision"))[4]


def test_a_rare_class_gets_its_recall_precision_and_average_precision(tmp_path):
    result = compare(unequal(), models="logistic")
    result.save_predictions(tmp_path / "p.csv")
    held = pl.read_csv(tmp_path / "p.csv")
    actual, scores = held["y"] == "yes", held["logistic p(yes)"]
    assert "accuracy is a poor guide here, as only 10.0% of rows are yes" in verdict_of(result)[4]
    for line, threshold in (("as it is", 0.5), ('with --cost "yes as no=9"', 0.1)):
        expected = [
            recall_score(actual, scores > threshold),
            precision_score(actual, scores > threshold),
            average_precision_score(actual, scores),
        ]
        assert numbers(said(result).split(line)[1])[:3] == pytest.approx(expected, abs=5.1e-4)


@pytest.mark.parametrize(
    ("rare", "common"), [("-1", "1"), (">$50K", "it's low"), ('say "as" !', "a as b=2")]
)
def test_the_option_for_a_rare_class_can_be_pasted_and_does_as_shown(rare, common, cli, write):
    command = ["compare", write("t.csv", unequal(rare, common).write_csv()), "--model", "logistic"]
    option, recall = re.search(r"with (--cost .*?)  +(\S+)", cli(*command)).groups()
    assert "$" not in option or option.startswith("--cost '")
    model = cli.json(*command, *shlex.split(option))["models"][0]
    assert f"{model['per_class'][rare]['recall']:.3f}" == recall
    assert float(recall) > 0.5


@pytest.mark.parametrize("options", [{"costs": "yes as no=3"}, {"threshold": 0.2}, {"recall": 0.8}])
def test_whoever_has_said_how_to_decide_is_not_told_to(options):
    assert "poor guide" not in said(compare(unequal(), models="nb", **options))


def test_a_model_that_only_ranks_well_is_not_said_to_gain():
    result = compare(unequal(), models="knn:k=151")
    assert result.to_dict()["verdict"]["gain"] == 0
    assert verdict_of(result)[2].startswith("That is no better than the 90.0% of doing nothing")


def test_a_column_that_gives_the_class_away_is_the_first_caution():
    result = compare(unequal().with_columns(leak=pl.col("y")), target="y", models="nb")
    assert "gives the answer away" in verdict_of(result)[4]


@pytest.mark.parametrize(
    ("low", "high", "words", "cautioned"),
    [(4, 4, "only at the costs given", True), (3, 9, "3 to 9", True), (2, 9, "2 to 9", False)],
)
def test_the_range_of_costs_is_worded_only_as_far_as_it_goes(low, high, words, cautioned):
    evaluation = compare(mixed(), models="nb", costs="a as b=4")._evaluation
    held = CostRange("a", "b", 4, low, high)
    assert words in evidence(evaluation, held)
    assert ("check the cost" in advice(evaluation, held, None, [])[4]) == cautioned
    assert "hold" not in evidence(evaluation, None)


def test_under_a_recall_it_says_why_doing_nothing_answers_the_rare_class():
    result = compare(unequal(), models=["nb"], recall=0.5)
    assert "10.0% of doing nothing (always answering yes, to reach the recall)" in said(result)
