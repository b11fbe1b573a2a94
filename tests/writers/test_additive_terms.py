"""An additive model's words, JSON and picture are the whole model."""

import json
import math
from bisect import bisect_left
from datetime import datetime, timedelta
from xml.etree import ElementTree

import numpy as np
import polars as pl
import pytest
from numpy.testing import assert_allclose

import terazi
from terazi import writers
from terazi.report.term_charts import term_charts
from tests.helpers import mixed


def orders(rows=900, classes=2):
    """With a date, codes, blanks, and a pair that matters."""
    random = np.random.default_rng(0)
    placed = [
        datetime(2024, 1, 1) + timedelta(hours=int(h)) for h in random.integers(9000, size=rows)
    ]
    shop, (size, rush) = random.integers(40, size=rows), random.normal(size=(2, rows)).round(2)
    colour = random.choice(["red", "green"], rows)
    signal = 3.0 * np.array([each.weekday() == 6 for each in placed]) + 4 * (shop % 2) + rush
    signal += 2 * size * np.where(colour == "red", 1, -1) + random.normal(scale=0.5, size=rows)
    cuts = np.quantile(signal, np.linspace(0, 1, classes + 1)[1:-1])
    rush[::9] = np.nan
    columns = {"placed": placed, "shop": shop, "colour": colour}
    columns |= {
        "size": size,
        "rush": rush,
        "kind": np.array(list("abcdefgh"))[cuts.searchsorted(signal)],
    }
    return pl.DataFrame(columns).fill_nan(None)


def value_of(name, row, facts):
    if name in facts["level_lookups"]:
        return facts["level_lookups"][name].get(str(row["shop"]), 0)
    if name.startswith("placed: "):
        day = row["placed"]
        parts = {"weekday": day.isoweekday(), "month": day.month, "day": day.day, "hour": day.hour}
        return parts[name.removeprefix("placed: ")]
    return row[name]


def place_of(value, axis):
    if "levels" in axis:
        return axis["levels"].index(value) + 1 if value in axis["levels"] else 0
    if isinstance(value, datetime):
        return bisect_left([datetime.fromisoformat(cut) for cut in axis["cuts"]], value) + 1
    return 0 if value is None else bisect_left(axis["cuts"], value) + 1


def by_hand(row, facts):
    scores = dict.fromkeys(facts["classes"], 0) | facts["intercept"]
    for term in facts["terms"]:
        for label, effect in term["effects"].items():
            cell = effect
            for axis in term["axes"]:
                cell = cell[place_of(value_of(axis["column"], row, facts), axis)]
            scores[label] += cell
    return [math.exp(each) / sum(map(math.exp, scores.values())) for each in scores.values()]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("classes", [2, 3])
def test_the_json_alone_gives_every_probability(classes):
    frame = orders(classes=classes)
    model = terazi.train(frame[:800], model="additive")
    facts = json.loads(model.explain(format="json"))
    new = frame[700:].with_columns(
        pl.col("shop").replace(3, 99),
        pl.when(pl.col("rush") > 1).then(pl.lit("blue")).otherwise("colour").alias("colour"),
        pl.when(pl.col("rush") > -1).then(pl.col("size") * 3).alias("size"),
    )
    assert any(len(term["axes"]) == 2 for term in facts["terms"])
    assert_allclose([by_hand(row, facts) for row in new.to_dicts()], model.predict_proba(new))


@pytest.mark.parametrize("classes", [2, 3])
def test_a_row_s_effects_are_in_the_user_s_columns_and_add_up_to_its_odds(classes):
    frame = orders(classes=classes)
    model = terazi.train(frame, model="additive")
    for row in (1, 2, 3):
        facts = json.loads(model.explain(frame, row=row, format="json"))
        *_, second, first = sorted(facts["probabilities"].values())
        assert {each["column"] for each in facts["effects"]} == {*frame.columns} - {"kind"}
        for parts in (facts["effects"], facts["terms"]):
            total = facts["start"] + sum(each["effect"] for each in parts)
            assert total == pytest.approx(math.log(first / second))


def test_each_label_of_a_curve_is_a_value_in_its_own_step():
    trained = terazi.train(orders(), model="additive")._trained
    columns = {column.name: column for column in trained.schema.columns}
    curves = [term.scales[0] for term in writers.diagram(trained).terms]
    curves = [scale for scale in curves if scale.edges is not None and scale.column in columns]
    assert {scale.column for scale in curves} == {"placed", "shop", "size", "rush"}
    for scale in curves:
        values = [columns[scale.column].number(label) for label in scale.labels[1:]]
        assert scale.edges[1:-1].searchsorted(values).tolist() == list(range(len(values)))


def test_the_text_names_weekdays_and_blanks_and_looks_levels_up():
    lines = [
        line.split() for line in terazi.train(orders(), model="additive").explain().split("\n")
    ]
    days = {line[0]: float(line[1]) for line in lines if line[:-1] in (["Sun"], ["Sat"])}
    assert days["Sun"] > days["Sat"] + 0.5
    assert any(line[:1] == ["blank"] for line in lines)
    assert ["shop", "lean", "to", "b", "count"] in lines


def test_charts_show_the_model_s_own_figures_on_one_scale():
    model = terazi.train(orders(), model="additive:pairs=1")
    charts = {chart.title: chart for chart in term_charts(writers.diagram(model._trained))}
    terms = {
        " \N{MULTIPLICATION SIGN} ".join(axis["column"] for axis in term["axes"]): term
        for term in json.loads(model.explain(format="json"))["terms"]
    }
    assert charts.keys() == terms.keys()
    names = ("rush", "placed: weekday", "size \N{MULTIPLICATION SIGN} colour")
    curve, bars, pair = (charts[name].figure().axes[0] for name in names)
    rush, weekday, both = (np.array(terms[name]["effects"]["b"]) for name in names)
    assert_allclose(curve.lines[0].get_ydata()[::2], rush[1:])
    assert curve.containers[0].datavalues.tolist() == [rush[0]]
    assert_allclose(bars.containers[0].datavalues, weekday[1:])
    assert [each.get_text() for each in bars.get_xticklabels()][::6] == ["Mon", "Sun"]
    assert [int(each.get_text()) for each in bars.texts] == terms[names[1]]["rows"][1:]
    assert curve.get_ylim() == bars.get_ylim()
    assert_allclose(pair.images[0].get_array()[::-1].T, both[1:, 1:])


@pytest.mark.parametrize(
    ("spec", "classes"), [("additive:pairs=0/1,calibrate=sigmoid", 3), ("additive:pairs=0", 8)]
)
def test_a_picture_keeps_the_user_s_text(spec, classes, tmp_path, cli):
    name = "$5_$10 <b>&"
    frame = mixed(300, classes=classes).select("size", pl.col("colour").alias(name), "kind")
    terazi.train(frame, model=spec).save(tmp_path / "m.terazi")
    cli("explain", tmp_path / "m.terazi", "--output", tmp_path / "m.svg")
    texts = set(ElementTree.parse(tmp_path / "m.svg").getroot().itertext())
    assert {name, "size", "green", "blank", "c"} <= texts
    assert any("calibrated" in text for text in texts) == ("calibrate" in spec)


@pytest.mark.parametrize(
    "values",
    [
        [7.0, None] * 30,
        [1.0] * 60,
        [-1e99, 0, 1e-200, 1, 2, 1e99] * 10,
        [datetime(9999, 12, 31), datetime(2024, 1, 1)] * 30,
        [datetime(2024, 1, 1, 8), datetime(2024, 1, 1, 9, 30)] * 30,
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_odd_columns_can_be_drawn(values, tmp_path):
    frame = pl.DataFrame({"x": values, "kind": ["a", "b"] * 30}, strict=False)
    model = terazi.train(
        frame.insert_column(0, pl.Series("y", [1, 2, 2] * 20)), model="additive:pairs=0"
    )
    model.draw(tmp_path / "m.png")
    assert (tmp_path / "m.png").read_bytes().startswith(b"\x89PNG")
    assert model._repr_html_().count("<svg") == len(
        json.loads(model.explain(format="json"))["terms"]
    )


def test_it_has_no_dot(tmp_path):
    model = terazi.train(mixed(), model="additive")
    with pytest.raises(terazi.InputError, match="has no DOT"):
        model.explain(format="dot")
    with pytest.raises(terazi.InputError, match=r"drawn as \.svg, \.png or \.pdf"):
        model.draw(tmp_path / "m.dot")
    assert not list(tmp_path.iterdir())
