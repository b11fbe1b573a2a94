"""Columns derived from dates, many levels and text."""

import json
from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score

import terazi
from terazi.data.resampling.splits import k_folds
from terazi.learners.catalog import NAMES
from terazi.learners.contract import Fitted, Learner
from terazi.learners.preparation import derived_columns, level_statistics, text_scores
from terazi.learners.preparation.association import Tally
from terazi.learners.preparation.date_parts import MOST_GAPS
from terazi.learners.preparation.deriver import ALL_KINDS, Deriver
from terazi.learners.specs import learner_for
from terazi.models.training import TEXT_READERS
from tests.helpers import context_for, fit, mixed, table_of
from tests.modelfile.editing import Edited, members_of

START = datetime(2023, 1, 1)


class Spy(Learner, Fitted):
    """Its own model, which keeps the rows that it was given."""

    complexity, kind = 7, "spy"

    def learn(self, table, rows, context):
        self.seen = table.take(rows)
        return self

    def probabilities(self, table, rows):
        self.asked = table.take(rows)
        return np.ones((len(rows), table.n_classes)) / table.n_classes


def derive(table, rows=None, kinds=ALL_KINDS):
    """The model, and by name the columns that the learner inside trains on."""
    spy, rows = Spy(), table.all_rows if rows is None else np.asarray(rows, dtype=np.int32)
    return Deriver(spy, kinds).learn(table, rows, context_for(table)), spy


def derived_in(table):
    columns = table.by_name()
    return {each.name: columns[each.name] for each in table.schema.numeric if each.sources}


def trained_on(table, rows=None, kinds=ALL_KINDS):
    return derived_in(derive(table, rows, kinds)[1].seen)


def applied(table, train, test):
    model, spy = derive(table, train)
    model.probabilities(table, test)
    return derived_in(spy.asked)


def orders(rows=300, classes=2, seed=0):
    """Each of the town, the shop's number and the note tells of the class."""
    random = np.random.default_rng(seed)
    labels = random.permutation(rows) % classes

    def telling(count):
        own = labels + classes * random.integers(0, -(-count // classes), rows)
        return np.where(random.random(rows) < 0.8, own, random.integers(0, count, rows))

    ordered = [START + timedelta(minutes=int(each)) for each in random.integers(0, 10**6, rows)]
    filler = random.integers(0, 200, (rows, 6))
    return pl.DataFrame(
        {
            "ordered": ordered,
            "sent": [each + timedelta(hours=int(random.integers(99))) for each in ordered],
            "town": [None if random.random() < 0.1 else f"t{each}" for each in telling(24)],
            "shop": random.permutation(1000)[telling(40)],
            "note": [
                " ".join([f"key{key}", *(f"w{each}" for each in words)])
                for key, words in zip(telling(6), filler, strict=True)
            ],
            "size": random.normal(size=rows).round(3),
            "kind": [f"c{label:02}" for label in labels],
        }
    )


@pytest.fixture
def unscreened(monkeypatch):
    """Leans and scores are kept even if they are noise."""
    monkeypatch.setattr(derived_columns, "LEAST_Z_SCORE", -np.inf)
    monkeypatch.setattr(level_statistics, "LEAST_CODE_Z_SCORE", -np.inf)
    monkeypatch.setattr(level_statistics, "MOST_CODE_SMOOTHNESS", np.inf)


def test_date_parts_and_gaps_are_those_of_the_calendar():
    random = np.random.default_rng(0)
    first = [START + timedelta(seconds=int(s)) for s in random.integers(-3e9, 1e9, 60)]
    first += [datetime(2024, 2, 29), datetime(1969, 12, 31, 23, 59, 59)]
    second = [each + timedelta(hours=int(random.integers(1, 99))) for each in first]
    frame = pl.DataFrame({"z": [*first, None], "a": [*second, START], "kind": ["x", "y", "y"] * 21})
    found = trained_on(table_of(frame))
    expected = {
        "z: weekday": [each.isoweekday() for each in first],
        "z: month": [each.month for each in first],
        "z: day": [each.day for each in first],
        "z: hour": [each.hour + each.minute / 60 + each.second / 3600 for each in first],
    }
    for name, values in expected.items():
        assert_allclose(found[name], [*values, np.nan])
    gaps = [(end - start) / timedelta(1) for start, end in zip(first, second, strict=True)]
    sign, name = (1, "a - z") if "a - z" in found else (-1, "z - a")
    assert_allclose(sign * found[name], [*gaps, np.nan])


def test_parts_and_gaps_that_never_vary_are_left_out():
    mondays = [datetime(2024, 1, 1, 9, 10) + timedelta(weeks=week) for week in range(4)] * 5
    later = [each + timedelta(hours=1) for each in mondays]
    table = table_of(pl.DataFrame({"a": mondays, "b": later, "kind": ["x", "y"] * 10}))
    assert list(trained_on(table)) == ["a: day", "b: day"]


def test_many_dates_give_a_bounded_number_of_gaps():
    days = np.random.default_rng(0).integers(0, 999, (30, 20)).astype("datetime64[D]")
    frame = pl.DataFrame({f"d{i}": each for i, each in enumerate(days)} | {"kind": ["x", "y"] * 10})
    assert len(trained_on(table_of(frame), kinds=["date_gaps"])) == MOST_GAPS


def test_level_statistics_equal_a_plain_weighted_count():
    frame = orders(classes=3).select("town", "kind", w=pl.Series([1.0, 3.0, 2.0] * 100))
    frame[299, "town"] = "unseen"
    table = table_of(frame, target="kind", weight="w")
    found = applied(table, table.all_rows[:240], table.all_rows[240:])
    known = [(town, kind, w / 2) for town, kind, w in frame[:240].rows() if town]
    assert None in frame["town"][240:].to_list()
    for row, town in enumerate(frame["town"][240:]):
        size = sum(w for each, _, w in known if each == town)
        assert found["town: count"][row] == pytest.approx(size)
        for label in table.schema.classes:
            prior = sum(w for _, kind, w in known if kind == label) / sum(w for *_, w in known)
            hits = sum(w for each, kind, w in known if (each, kind) == (town, label))
            share = (hits + 10 * prior) / (size + 10)
            assert found[f"town: lean to {label}"][row] == pytest.approx(share - prior)


def test_text_scores_are_those_of_a_peers_ridge_on_the_other_folds():
    frame = orders(120)
    table = table_of(frame.select("note", "kind"))
    notes = [Counter(note.split()) for note in frame["note"]]
    words = sorted(set().union(*notes))
    counts = np.array([[note[word] for word in words] for note in notes])
    frequencies = np.log1p(counts) / np.sqrt(counts.sum(axis=1, keepdims=True))
    idf = 1 + np.log(121 / (1 + (counts > 0).sum(axis=0)))
    weights, folds = np.array([0.5, 1.5] * 60), np.arange(120) % 5
    inputs = frequencies * idf
    inputs /= np.sqrt(np.average((inputs**2).sum(axis=1), weights=weights))
    by_fold = np.array(
        [
            inputs @ Ridge().fit(inputs, table.labels, weights * (folds != fold)).coef_
            for fold in range(5)
        ]
    )

    sparse = text_scores.term_frequencies(table.texts[0], words)
    targets = table.labels[:, None].astype(float)
    mean, held_out = text_scores.cross_fitted_scores(sparse, idf, targets, weights, folds)

    assert_allclose(held_out[:, 0], by_fold[folds, np.arange(120)], atol=1e-5)
    assert_allclose(frequencies @ mean[:, 0], by_fold.mean(axis=0), atol=1e-5)


@pytest.mark.parametrize("together", ["alone", "copies", "groups"])
def test_a_training_rows_values_do_not_depend_on_the_classes_in_its_unit(together, unscreened):
    table = table_of(orders())
    rows = np.repeat(table.all_rows, 3 if together == "copies" else 1)
    if together == "groups":
        table = replace(table, groups=table.all_rows // 3)
    size = 1 if together == "alone" else 3
    before = trained_on(table, rows)
    assert {"town: lean to c01", "shop: lean to c01", "note: score for c01"} <= before.keys()
    for start in (0, 30, 99):
        labels = table.labels.copy()
        unit = slice(start, start + size)
        labels[rows[unit]] = 1 - labels[rows[unit]]
        after = trained_on(replace(table, labels=labels), rows)
        for name in before:
            assert_allclose(after[name][unit], before[name][unit], atol=1e-12)
        for name in ("shop: lean to c01", "note: score for c01"):
            assert not np.allclose(after[name], before[name])


def shuffled(table, seed):
    return replace(table, labels=np.random.default_rng(seed).permutation(table.labels))


def test_with_shuffled_classes_no_derived_column_ranks_rows(unscreened):
    table, areas = table_of(orders(600)), {}
    train, test = table.all_rows[:300], table.all_rows[300:]
    for seed in range(40):
        mixed_up = shuffled(table, seed)
        model, spy = derive(mixed_up, train)
        model.probabilities(mixed_up, test)
        for part, seen in (("training", spy.seen), ("held out", spy.asked)):
            for name, values in derived_in(seen).items():
                ranks = pl.Series(values).rank().to_numpy()
                positives = ranks[seen.labels == 1]
                area = (positives.mean() - (len(positives) + 1) / 2) / (300 - len(positives))
                areas.setdefault((part, name), []).append(area)
    assert len(areas) == 2 * 15
    for key, found in areas.items():
        assert np.mean(found) == pytest.approx(0.5, abs=0.02), key


@pytest.mark.parametrize("name", ["boost", "additive", "ensemble"])
def test_with_shuffled_classes_no_strong_model_ranks_held_out_rows(name, unscreened):
    table, areas = table_of(orders(3200)), []
    for seed in range(4):
        mixed_up = shuffled(table, seed)
        model = fit(name, mixed_up, table.all_rows[:200])
        probabilities = model.probabilities(mixed_up, table.all_rows[200:])
        areas.append(roc_auc_score(mixed_up.labels[200:], probabilities[:, 1]))
    assert np.mean(areas) == pytest.approx(0.5, abs=0.02)


def test_with_shuffled_classes_the_rows_that_bags_watch_are_not_ranked():
    table, areas = table_of(orders(1000)), []
    for seed in range(12):
        mixed_up = shuffled(table, seed)
        splits = k_folds(mixed_up, table.all_rows, 5, 1, seed)
        _, held_out = learner_for("boost").learn_and_validate(mixed_up, splits, context_for(table))
        areas.append(roc_auc_score(mixed_up.labels[splits.test_rows], held_out[:, 1]))
    assert np.mean(areas) == pytest.approx(0.5, abs=0.02)


@pytest.mark.parametrize("copies", [1, 4])
def test_the_z_score_of_unrelated_levels_is_about_standard_normal(copies):
    table = table_of(orders(400).select("town", "kind"))
    rows, scores = np.repeat(table.all_rows, copies), []
    for seed in range(200):
        part = shuffled(table, seed).sample(rows)
        scores.append(Tally.of(part, part.codes[0].astype(int)).association([1]).z_score)
    assert np.mean(scores) == pytest.approx(0, abs=0.3)
    assert np.std(scores) == pytest.approx(1, abs=0.2)


def test_counting_like_rows_together_gives_the_z_scores_of_one_row_at_a_time():
    table = table_of(orders(classes=3).select("town", "kind"))
    quick, plain = (
        Tally.of(each, table.codes[0].astype(int)).association([0, 1, 2]).z_scores
        for each in (table, replace(table, groups=table.all_rows))
    )
    assert_allclose(quick, plain)


def test_columns_that_tell_nothing_get_no_leans_or_scores():
    table = shuffled(table_of(orders().select("town", "shop", "note", "kind")), 0)
    assert list(trained_on(table)) == ["town: count", "note: words"]


def test_codes_get_statistics_beside_their_number_and_amounts_do_not():
    frame, random = orders(2000), np.random.default_rng(1)
    age = random.integers(18, 70, 2000) + 20 * (frame["kind"] == "c01").to_numpy()
    _, spy = derive(table_of(frame.select("shop", pl.Series("age", age), "town", "kind")))
    assert [each.name for each in spy.seen.schema.features] == [
        *("age", "shop", "town: lean to c01", "town: count", "shop: lean to c01", "shop: count")
    ]


def test_dozens_of_classes_give_a_bounded_number_of_columns_and_weights(monkeypatch):
    monkeypatch.setattr(text_scores, "MOST_WEIGHTS", 6000)
    frame = orders(600, classes=60)
    frame = frame.select("note", "kind", **{f"town{i}": "town" for i in range(8)})
    model, spy = derive(table_of(frame, target="kind"))
    leans = [name for name in derived_in(spy.seen) if "lean" in name]
    assert len(leans) == level_statistics.MOST_LEANS
    assert 0 < model.model.step.texts[0].weights.size <= 6000


@pytest.mark.parametrize("rows", [[0], [0, 0], [0, 1], range(7), range(40)])
def test_any_number_of_rows_and_blank_columns_work(rows):
    blanked = pl.when(pl.int_range(300) >= 40).then(pl.col("ordered", "town", "shop", "note"))
    frame = orders(classes=3).with_columns(blanked.name.prefix("late "))
    table = table_of(frame, target="kind")
    for name, values in applied(table, list(rows), table.all_rows[100:]).items():
        assert np.isfinite(values).all(), name


@pytest.mark.parametrize("present", [[1], [0, 2]])
def test_absent_classes_get_no_columns(present):
    table = table_of(orders(900, classes=3))
    found = applied(table, table.all_rows[np.isin(table.labels, present)], table.all_rows)
    assert {name[-3:] for name in found if "c0" in name} == {f"c0{each}" for each in present[1:]}
    assert all(np.isfinite(values).all() for values in found.values())


def test_other_rows_change_nothing_and_the_order_of_columns_neither():
    frame = orders()
    expected = trained_on(table_of(frame[:200]))
    found = trained_on(table_of(frame.select(frame.columns[::-1]), target="kind"), range(200))
    assert list(found) == list(expected)
    for name in expected:
        assert_allclose(found[name], expected[name], atol=1e-12)


def test_with_nothing_to_derive_the_learner_gets_the_table_and_gives_the_model():
    model, spy = derive(table_of(mixed()))
    assert model is spy
    assert Deriver(spy).complexity == spy.complexity


@pytest.mark.parametrize(
    ("kind", "sources"),
    [
        ("date_parts", {("ordered",), ("sent",)}),
        ("date_gaps", {("ordered", "sent")}),
        ("levels", {("town",)}),
        ("codes", {("shop",)}),
        ("text", {("note",)}),
    ],
)
def test_a_method_may_take_only_some_kinds(kind, sources):
    table = table_of(orders(900))
    features = derive(table, kinds=[kind])[1].seen.schema.features
    assert {each.sources for each in features if each.sources} == sources
    assert Deriver(Spy(), [kind]).takes_text == (kind == "text")


def test_a_learner_that_reads_words_gets_no_scores():
    spy, table = Spy(), table_of(orders().select("note", "kind"))
    spy.takes_text = True
    assert Deriver(spy).learn(table, table.all_rows, context_for(table)) is spy


def test_validation_and_chosen_settings_are_left_to_the_learner_inside():
    class Bagged(Spy):
        def learn_and_validate(self, table, splits, context):
            return self, table.by_name()["ordered: day"][splits.test_rows]

        def as_chosen(self, fitted):
            return chosen if fitted is self else None

    frame, chosen = orders(), Spy()
    table, deriver = table_of(frame), Deriver(Bagged())
    splits = k_folds(table, table.all_rows[100:], 3, 1, 0)
    model, held_out = deriver.learn_and_validate(table, splits, context_for(table))
    assert_array_equal(held_out, frame["ordered"].dt.day().to_numpy()[splits.test_rows])
    assert deriver.as_chosen(model).learner is chosen


def test_a_derived_name_never_takes_that_of_a_users_column():
    frame = orders().rename({"size": "ordered: day", "kind": "ordered: month"})
    _, spy = derive(table_of(frame))
    assert {"ordered: day (2)", "ordered: month (2)"} <= derived_in(spy.seen).keys()
    assert_array_equal(spy.seen.by_name()["ordered: day"], frame["ordered: day"])


def test_values_are_summed_by_source_and_a_gap_is_shared():
    table = table_of(orders().select("ordered", "sent", "town", "size", "kind"))
    schema = derive(table, kinds=["date_gaps", "levels"])[1].seen.schema
    names = ["ordered", "sent", "size", "sent - ordered", "town: lean to c01", "town: count"]
    assert [each.name for each in schema.features] == names
    sums = schema.by_source(np.array([1, 2, 4, 16, 32, 64]))
    assert sums == {"ordered": 9, "sent": 10, "size": 4, "town": 96}


@pytest.mark.parametrize("name", ["boost", "additive", "mlp", "forest"])
def test_a_saved_model_answers_the_same_and_explains_rows_in_the_users_columns(name, tmp_path):
    frame, fresh = orders(400, classes=3)[:300], orders(400, classes=3)[300:]
    model = terazi.train(frame, model=name)
    model.save(tmp_path / "m.terazi")
    loaded = terazi.load(tmp_path / "m.terazi")
    assert_array_equal(loaded.predict_proba(frame), model.predict_proba(frame))
    assert np.mean(loaded.predict(fresh) == fresh["kind"].to_numpy()) > 0.8
    assert loaded.explain() == model.explain()
    assert json.loads(model.explain(format="json"))["text_scores"]["note: words"] == ["note"]
    effects = json.loads(loaded.explain(frame, row=1, format="json"))["effects"]
    values = {each["column"]: each["value"] for each in effects}
    assert values.keys() == set(frame.columns) - {"kind"}
    assert (values["town"], values["note"]) == frame.select("town", "note").row(0)


@pytest.mark.parametrize(
    ("spec", "key"), [("forest:trees=3", "gini_importance"), ("boost:trees=3", "gain_importance")]
)
def test_importances_are_of_the_users_columns(spec, key):
    frame = orders()
    importance = json.loads(terazi.train(frame, model=spec).explain(format="json"))[key]
    assert importance.keys() == set(frame.columns) - {"kind"}
    assert sum(importance.values()) == pytest.approx(1)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("derived") / "m.terazi"
    terazi.train(orders(), model="boost:trees=1").save(path)
    return path


@pytest.mark.parametrize(
    ("place", "value", "problem"),
    [
        ("step.parts.0.0", "size", "date column"),
        ("step.parts.0.1.0", "century", "field"),
        ("step.gaps.0.1", "town", "date column"),
        ("model.step.lookups.0.column", "note", "column that does not exist"),
        ("model.step.lookups.0.classes", [2], "class"),
        ("model.step.lookups.0.keys", np.zeros(24), "out of order"),
        ("model.step.lookups.0.statistics", np.full((24, 2), np.nan), "out of range"),
        ("model.model.step.texts.0.column", "size", "text column"),
        ("model.model.step.texts.0.classes", [1, 1], "class"),
    ],
)
def test_a_damaged_step_is_refused(saved, place, value, problem, tmp_path):
    file = Edited("baseline")
    file.members = members_of(saved)
    file.document = json.loads(file.members["model.json"])
    file[f"learner.{place}"] = value
    with pytest.raises(terazi.InputError, match=problem):
        terazi.load(file.write(tmp_path / "m"))


def test_the_models_named_as_reading_text_are_those_that_do():
    readers = {name for name in NAMES if learner_for(name).takes_text}
    assert readers - {"baseline"} == set(TEXT_READERS)
