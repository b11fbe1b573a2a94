"""Costs by row, --refer and --prior, from the options to the result and the saved model."""

import json
import sqlite3

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import terazi
from terazi.learners.ensemble.selection import member_weights
from terazi.metrics.policy import DecisionPolicy
from tests.helpers import EXAMPLES, SPECS

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
LOANS = EXAMPLES / "loans.csv"
COSTS = {("bad", "good"): "0.6*amount", ("good", "bad"): 40}
QUICK = {"models": ["logistic"], "resampling": "cv:3", "jobs": 1}


def loans(rows=300, seed=0, share=0.5):
    """The classes are two normal curves, so the true probabilities at any share are known."""
    random = np.random.default_rng(seed)
    bad = np.arange(rows) < share * rows
    x, y = (random.normal(size=(2, rows)) + bad).round(3)
    amount = random.lognormal(4.5, 0.8, rows).round()
    return pl.DataFrame({"x": x, "y": y, "amount": amount, "kind": np.where(bad, "bad", "good")})


def entry(result, name):
    return next(each for each in result.to_dict()["models"] if each["name"] == name)


def held_out(result, folder):
    result.save_predictions(folder / "held-out.csv")
    return pl.read_csv(folder / "held-out.csv")


def cheapest(p_bad, amount):
    return np.where(p_bad * 0.6 * amount > (1 - p_bad) * 40, "bad", "good")


@pytest.mark.parametrize("spec", SPECS)
def test_every_model_follows_all_three_after_it_is_saved(spec, tmp_path):
    options = {"costs": COSTS, "refer": 9, "prior": {"bad": 0.3}, "ignore": "amount"}
    terazi.train(loans(60), model=spec, **options).save(tmp_path / "model")
    model, new = terazi.load(tmp_path / "model"), loans(40, seed=1)
    p_bad, amount = model.predict_proba(new)[:, 0], new["amount"].to_numpy()
    assert_array_equal(model.predict(new), cheapest(p_bad, amount))
    row = json.loads(model.explain(new, row=3, format="json"))
    assert row["prediction"] == cheapest(p_bad, amount)[2]
    assert row["refer"] == (min(p_bad[2] * 0.6 * amount[2], (1 - p_bad[2]) * 40) > 9)
    assert "0.6 × amount" in model.explain()


@pytest.mark.parametrize(
    "design",
    [{}, {"resampling": "loo"}, {"group": "branch"}, {"test": True}, {"weight": "w"}],
    ids=str,
)
def test_a_comparison_scores_what_the_rows_really_cost(design, tmp_path):
    def table(seed, share):
        numbers = np.arange(60)
        return loans(60, seed, share).with_columns(branch=numbers % 12, w=numbers % 3 + 0.5)

    options = {"resampling": "cv:3", "ignore": ["branch", "w"], "jobs": 1} | design
    if "test" in design:
        options |= {"test": table(1, 0.25), "resampling": None}
    models = ["nb", "logistic", "ensemble:members=nb+logistic"]
    result = terazi.compare(
        table(0, 0.5), "kind", models=models, costs=COSTS, refer=9, prior="bad=20%", **options
    )
    rows = held_out(result, tmp_path)
    bad, amount = (rows["kind"] == "bad").to_numpy(), rows["amount"].to_numpy()
    weights = (rows["row"].to_numpy() - 1) % 3 + 0.5 if "weight" in design else np.ones(len(rows))
    weights = weights * np.where(bad, 0.2 / weights[bad].sum(), 0.8 / weights[~bad].sum())
    assert_allclose(rows["baseline p(bad)"], 0.2)
    for name in [*models, "baseline"]:
        p_bad = rows[f"{name} p(bad)"].to_numpy()
        assert_array_equal(rows[name], cheapest(p_bad, amount))
        referred = np.minimum(p_bad * 0.6 * amount, (1 - p_bad) * 40) > 9
        assert_array_equal(rows[f"{name} refer"] == "yes", referred)
        wrong = (rows[name] != rows["kind"]).to_numpy()
        paid = np.where(referred, 9, wrong * np.where(bad, 0.6 * amount, 40))
        metrics = entry(result, name)["metrics"]
        assert entry(result, name)["score"] == pytest.approx(weights @ paid)
        assert metrics["total_cost"] == pytest.approx(60 * weights @ paid)
        assert metrics["referred"] == pytest.approx(weights @ referred)
        right = np.average(~wrong[~referred], weights=weights[~referred])
        assert metrics["accuracy_of_rest"] == pytest.approx(right)


def test_score_charges_each_row_its_own_amount():
    table = {
        "kind": ["bad", "bad", "good", "good", "bad"],
        "said": ["good", "bad", "bad", "good", "good"],
        "p": [0.1, 0.5, 0.5, 0.9, 0.5],
        "amount": [1000, 100, 20, -5, None],
        "n": [1, 2, 3, 1, 1],
    }
    options = {"weight": "n", "weight_kind": "counts", "costs": COSTS, "positive": "bad"}
    result = terazi.score(table, "kind", predicted="said", scores="p", **options).to_dict()
    mean = (1000 + 2 * 100 + 3 * 20 + 0) / 7
    total = result["predictions"][0]["metrics"]["total_cost"]
    assert total == pytest.approx(600 + 3 * 40 + 0.6 * mean)
    assert result["scores"][0]["cost"] == 0  # only with each row's own amount
    assert (result["verdict"]["baseline_class"], result["verdict"]["baseline_score"]) == ("bad", 20)
    assert {"blank-amount", "negative-amount"} <= {each["code"] for each in result["warnings"]}


def test_an_interval_under_a_prior_allows_for_a_mistake_not_yet_seen():
    result = terazi.compare(loans(200), prior="bad=0.001", **QUICK)
    assert entry(result, "logistic")["confusion"][1][0] == 0
    assert entry(result, "logistic")["interval"][0] < 0.999 - 1 / 100


def test_equal_amounts_give_the_result_of_the_fixed_cost():
    table = loans().with_columns(amount=100)
    options = QUICK | {"models": ["cart", "knn:k=1/9"], "ignore": "amount"}
    by_row = terazi.compare(table, costs=COSTS, **options).to_dict()
    fixed = terazi.compare(table, costs=COSTS | {("bad", "good"): 60}, **options).to_dict()
    for ours, theirs in zip(by_row["models"], fixed["models"], strict=True):
        assert ours["interval"] == pytest.approx(theirs["interval"])
        assert ours["tuning"] == pytest.approx(theirs["tuning"])
    assert by_row["verdict"]["cost_range"] is None
    assert fixed["verdict"]["cost_range"] is not None


def test_tuning_sees_each_rows_amount():
    """Most rows cost nearly nothing, and the dear ones are told apart without a mistake."""
    table = loans(200).with_columns(dear=pl.int_range(200) % 4 == 0)
    table = table.with_columns(
        x=pl.when("dear").then(50 + 50 * (pl.col("kind") == "bad")).otherwise("x"),
        amount=pl.when("dear").then(1000).otherwise(0.001),
    )
    costs = ["bad as good=1*amount", "good as bad=amount*1"]
    options = QUICK | {"models": ["knn:k=1/3"], "ignore": ["amount", "dear", "y"]}
    tuning = entry(terazi.compare(table, "kind", costs=costs, **options), "knn:k=1/3")["tuning"]
    assert 0 < max(tuning.values()) < 0.001


def test_counts_stand_for_rows_with_their_amounts():
    lines = loans(40).with_columns(n=np.arange(40) % 3 + 1)
    written_out = lines[np.repeat(np.arange(40), lines["n"])].drop("n")
    options = QUICK | {"target": "kind", "costs": COSTS, "refer": 9, "prior": "bad=0.2"}
    counted = terazi.compare(lines, weight="n", weight_kind="counts", **options)
    assert entry(counted, "logistic") == entry(terazi.compare(written_out, **options), "logistic")


def test_a_blank_amount_is_the_training_mean_and_a_negative_one_is_zero():
    table = {"x": [1, 2, 3, 4], "amount": [300, None, -50, 60], "kind": ["bad", "good"] * 2}
    with pytest.warns(terazi.Notice) as caught:
        model = terazi.train(table, model="baseline", costs=COSTS, ignore="amount")
    assert {"blank-amount", "negative-amount"} <= {each.message.code for each in caught}
    assert json.loads(model.explain(format="json"))["row_costs"][0]["mean"] == 120
    with pytest.warns(terazi.Notice) as caught:
        decided = model.predict({"x": [1] * 4, "amount": [None, -900, 66, 67]})
    assert decided.tolist() == ["bad", "good", "good", "bad"]
    assert {"blank-amount", "negative-amount"} <= {each.message.code for each in caught}
    with pytest.raises(terazi.InputError, match="lacks 1 column that the model needs: 'amount'"):
        model.predict({"x": [1]})


def test_an_ignored_amount_is_read_as_it_was_in_training(write):
    table = write("old.csv", "x;Amount;kind\n1;1.200,50;bad\n2;30,25;good\n")
    model = terazi.train(table, model="baseline", costs=COSTS, ignore="amount")
    assert model.predict(write("new.csv", "x,amount\n1,1.200\n")).tolist() == ["bad"]


def test_an_estimator_takes_its_amounts_from_its_columns():
    table = loans()
    features, classes = table.drop("kind"), table["kind"]
    estimator = terazi.NaiveBayesClassifier(costs=COSTS).fit(features, classes)
    p_bad = estimator.predict_proba(features)[:, 0]
    assert_array_equal(estimator.predict(features), cheapest(p_bad, table["amount"].to_numpy()))
    own = QUICK | {"models": {"own": estimator}}
    assert terazi.compare(table, costs=COSTS, **own).to_dict()["verdict"]["best"] == "own"
    with pytest.raises(terazi.InputError, match="costs of its own"):
        terazi.compare(table, costs=COSTS | {("bad", "good"): "0.7*amount"}, **own)


@pytest.mark.parametrize(
    "spec", ["logistic", "nb:calibrate=sigmoid", "ensemble:members=nb+logistic"]
)
def test_a_prior_gives_what_is_found_where_the_classes_have_those_shares(spec):
    result = terazi.compare(
        loans(2000), prior={"bad": 0.1}, metric="log_loss", **QUICK | {"models": [spec]}
    )
    new = loans(20_000, seed=1, share=0.1)
    probabilities = result.model.predict_proba(new)
    truth = 1 / (1 + 9 * np.exp(1 - (new["x"] + new["y"]).to_numpy()))
    assert np.abs(probabilities[:, 0] - truth).mean() < 0.015
    low, high = result.to_dict()["verdict"]["expected_interval"]
    assert low < terazi.metrics.log_loss(new["kind"], probabilities) < high


def test_a_precision_is_reached_at_the_priors_shares():
    model = terazi.train(loans(3000), model="nb", precision=0.5, prior="bad=0.1", positive="bad")
    new = loans(20_000, seed=1, share=0.1)
    found = terazi.metrics.precision(new["kind"], model.predict(new), positive="bad")
    assert found == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize("spec", ["cart", "rules", "genetic:generations=9,penalty=0"])
def test_a_prior_prunes_and_searches_as_the_costs_that_it_implies_would(spec):
    table, share = loans(400), 55 / 256  # exact in binary, so that both searches tie alike
    costs = {("bad", "good"): 2 * share, ("good", "bad"): 2 * (1 - share)}
    by_prior = terazi.train(table, model=spec, prior={"bad": share})
    by_costs = terazi.train(table, model=spec, costs=costs)
    assert_array_equal(by_prior.predict(table), by_costs.predict(table))


@pytest.mark.parametrize("spec", ["c45", "rules"])
def test_sql_follows_the_prior(spec):
    table = loans()
    model = terazi.train(table, model=spec, prior="bad=0.1")
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE data (x, y, amount, kind)")
    database.executemany("INSERT INTO data VALUES (?, ?, ?, ?)", table.rows())
    found = database.execute(f"SELECT {model.explain(format='sql')} FROM data").fetchall()
    database.close()
    assert [each for (each,) in found] == model.predict(table).tolist()


def test_the_classes_shares_add_no_doubt_to_a_score_under_a_prior():
    result = terazi.compare(loans(), prior="bad=0.3", **QUICK)
    influence = result._evaluation.score_of("baseline").influence
    assert entry(result, "baseline")["score"] == pytest.approx(0.7)
    assert_allclose(influence, 0, atol=1e-12)


def test_an_ensembles_weights_are_the_best_mix_after_the_prior():
    random = np.random.default_rng(0)
    actual = random.integers(2, size=4000)
    x = random.normal(size=4000) + 2 * actual
    odds = np.exp(2 * x - 2)
    # One member is right only about likely rows, and the other only about unlikely ones.
    members = [np.c_[np.ones(4000), each] for each in (np.maximum(odds, 1), np.minimum(odds, 1))]
    members = [each / each.sum(axis=1, keepdims=True) for each in members]
    chosen = []
    for share in (0.02, 0.98):
        prior = np.array([1 - share, share])
        policy = DecisionPolicy(1 - np.eye(2), prior=prior).for_class_weights(np.ones(2))

        def loss(weight, prior=prior):
            mean = (weight * members[0] + (1 - weight) * members[1]) * prior
            losses = -np.log(mean[np.arange(4000), actual] / mean.sum(axis=1))
            return sum(prior[label] * losses[actual == label].mean() for label in (0, 1))

        chosen.append(member_weights(members, actual, np.ones(4000), np.zeros(2), policy)[0])
        assert loss(chosen[-1]) < 1.03 * min(map(loss, np.linspace(0, 1, 101)))
    assert abs(chosen[0] - chosen[1]) > 0.2


def test_classes_that_are_not_named_share_the_rest_in_proportion():
    table = {"x": range(10), "kind": [*"aaaaaabbcc"]}
    for prior, wanted in [("c=0.6", [0.3, 0.1, 0.6]), ("c=0.6, A=10%", [0.1, 0.3, 0.6])]:
        model = terazi.train(table, model="baseline", prior=prior)
        assert_allclose(model.predict_proba({"x": [1]})[0], wanted)


def test_the_verdict_and_the_report_tell_of_the_policy(tmp_path):
    result = terazi.compare(LOANS, costs=COSTS, refer=30, prior={"bad": 0.1}, **QUICK)
    metrics = entry(result, "logistic")["metrics"]
    assert (
        f"It refers {metrics['referred']:.1%} of rows to a person, and is right on"
        f" {metrics['accuracy_of_rest']:.1%} of the rest."
    ) in " ".join(str(result).split())
    result.save_report(tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert '"takesCosts":false' in page
    assert '"kind":"by_row"' in page
    assert "Cost against threshold" not in page
    assert all(each in page for each in ("bad as good=0.6*amount", "--refer 30", "--prior bad=0.1"))


@pytest.mark.parametrize(
    ("options", "named"),
    [
        (["--refer", 1, "--threshold", 0.3], ["--refer", "--threshold"]),
        (["--refer", 1, "--recall", 0.3], ["--refer", "--recall"]),
        (["--precision", 0.5, "--recall", 0.3], ["--precision", "--recall"]),
        (["--cost", "a as b=2", "--cost-file", "costs.csv"], ["--cost ", "--cost-file"]),
        (["--cost", "a as b=2*sum", "--nominal", "Sum"], ["--cost", "--nominal"]),
        (["--cost", "a as b=2*"], ["0.6*amount"]),
        (["--prior", "a=0.7", "--prior", "b=0.7"], ["more than 1"]),
        (["--prior", "a=5"], ["CLASS=SHARE"]),
        (["--prior", "a=0,0,5"], ["CLASS=SHARE"]),
        (["--refer=-1"], ["refer", "0 or more"]),
    ],
)
def test_options_that_cannot_hold_are_refused_before_the_table_is_read(cli, options, named):
    message = cli.error("compare", "no-such-table.csv", *options)
    assert all(each in message for each in named), message


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--cost", "bad as good=2*amuont"], "Did you mean 'amount'?"),
        (["--cost", "bad as good=2*outcome"], "--target"),
        (["--cost", "bad as good=2*purpose"], "as a number"),
        (["--cost", "bad as good=2*purpose", "--ignore", "purpose"], "is not a number"),
        (["--cost", "bad as good=1e99*amount"], "past the limit"),
        (["--prior", "bda=0.1"], "no known class"),
        (["--prior", "bad=0.1", "--prior", "good=0.5"], "must add up to 1"),
        (["--prior", "bad=0.1", "--prior", "Bad=0.2"], "two different shares"),
    ],
)
def test_options_that_do_not_fit_the_table_are_refused(cli, options, said):
    assert said in " ".join(cli.error("train", LOANS, *options).split())


def test_a_model_s_json_keeps_the_given_shares_apart_from_those_that_it_learned():
    model = terazi.train(loans(), model="nb", prior="bad=0.2")
    found = json.loads(model.explain(format="json"))
    assert (found["prior_in_use"]["bad"], found["prior"]["bad"]) == (0.2, 0.5)
