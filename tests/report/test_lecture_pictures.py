"""Decision regions, validation curves and the threshold chart, against independent answers."""

from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest
from matplotlib.colors import to_hex
from matplotlib.text import Text

import terazi
from terazi.api.chart_names import ALWAYS
from terazi.data.reading.new_rows import read_rows_with_any_targets
from terazi.evaluation.one_vs_rest import OneVsRest
from terazi.evaluation.regions import MOST_ROWS, REFERRED, decision_regions, region_columns
from terazi.evaluation.threshold_split import ThresholdSplit
from terazi.options.reading import FileOptions
from terazi.report.palette import COLOURS
from terazi.report.regions_chart import regions_chart
from tests.helpers import EXAMPLES, mixed

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
SEEDS, LOANS = EXAMPLES / "seeds.csv", EXAMPLES / "loans.csv"


def regions_of(model, data, *names):
    schema = model._trained.schema
    table = read_rows_with_any_targets(schema, data, FileOptions())
    return decision_regions(model._trained, region_columns(schema, names), table)


def grid_as_rows(regions, frame):
    """With the other columns' medians and commonest values, taken from the training frame."""
    cells = {
        each.name: each.median() if each.dtype.is_numeric() else each.drop_nulls().mode().min()
        for each in frame
        if each.dtype != pl.Date
    }
    points = np.meshgrid(regions.x.values, regions.y.values)
    for axis, values in zip((regions.x, regions.y), points, strict=True):
        column, values = axis.column, values.ravel()
        if column.has_levels:
            values = [column.levels[int(code)] for code in values]
        elif column.kind == "date":
            values = [date(1970, 1, 1) + timedelta(days) for days in values]
        cells[column.name] = values
    return pl.DataFrame(cells)


def words(figure):
    return [each.get_text().replace("\n", " ") for each in figure.findobj(Text)]


@pytest.mark.parametrize(
    ("options", "columns"),
    [
        ({"model": "c45"}, ("size", "colour")),
        ({"model": "knn:k=5", "ordinal": {"colour": ["red", "green", "blue"]}}, ("colour", "day")),
        ({"model": "nb", "costs": {("a", "b"): 5}, "refer": 0.4}, ("size", "count")),
        ({"model": "nb", "threshold": 0.8, "prior": {"a": 0.2}}, ("day", "size")),
        ({"model": "nb", "costs": {("a", "b"): "2*count"}}, ("count", "size")),
    ],
)
def test_regions_are_what_the_model_decides_for_the_grid_as_a_table(options, columns):
    frame = mixed(121)
    if "day" in columns:
        frame = frame.with_columns(day=pl.date(2024, 1, 1) + pl.duration(days=pl.row_index() * 3))
    model = terazi.train(frame, target="kind", **options)
    regions = regions_of(model, frame, *columns)
    decided = model.decide(grid_as_rows(regions, frame))
    expected = np.array([model.classes.index(each) for each in decided["prediction"]])
    if "refer" in options:
        expected[decided["refer"] == "yes"] = REFERRED
        assert REFERRED in expected
    assert len(set(expected)) > 1
    assert regions.decided.ravel().tolist() == expected.tolist()
    assert any("typical values" in each for each in words(regions_chart(regions).figure()))


def test_regions_of_a_numeric_target_are_its_estimates():
    frame = mixed(121, blanks=0)
    model = terazi.train(frame, target="size", model="knn:k=3")
    regions = regions_of(model, frame, "noise", "kind")
    assert regions.decided.ravel() == pytest.approx(model.predict(grid_as_rows(regions, frame)))
    assert sorted(regions.rows.actual) == sorted(frame["size"])
    assert "size" in words(regions_chart(regions).figure())


def test_each_row_is_drawn_at_its_place_with_its_class_and_names_stay_text(tmp_path):
    frame = pl.read_csv(SEEDS).rename({"moisture": "$a_$b"})
    frame = frame.with_columns(pl.col("sprouts").replace("no", "_$n_$"))
    model = terazi.train(frame, model="nb")
    axes = regions_chart(regions_of(model, frame, "temperature", "$a_$b")).figure().axes[0]
    dots, classes = axes.collections[-1], dict(zip(COLOURS, model.classes, strict=False))
    drawn = zip(dots.get_offsets().tolist(), dots.get_facecolors(), strict=True)
    assert sorted((*at, classes[to_hex(colour)]) for at, colour in drawn) == sorted(frame.rows())
    model.draw(tmp_path / "r.svg", frame.drop("sprouts"), regions=("temperature", "$a_$b"))
    svg = (tmp_path / "r.svg").read_text()
    assert all(f">{each}<" in svg for each in ("$a_$b", "_$n_$", "class not known"))


def test_a_large_table_is_sampled_and_its_blanks_are_counted():
    frame = mixed(3000, classes=12)
    rows = regions_of(terazi.train(frame, model="nb"), frame, "size", "shape").rows
    assert (len(rows.x), rows.n_given) == (MOST_ROWS, 3000)
    assert rows.n_placed == len(frame.drop_nulls(["size", "shape"]))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--regions age amout --output r.png", "Did you mean 'amount'"),
        ("--regions age AGE --output r.png", "two different columns"),
        ("--regions age id --output r.png", "was ignored"),
        ("--regions age amount --output r.jpg", ".svg, .png or .pdf"),
        ("--regions age amount --output r.png --row 1", "cannot be combined"),
        ("--regions age amount", "--output"),
    ],
)
def test_regions_that_cannot_be_drawn_are_refused(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    terazi.train(LOANS, model="nb").save("m")
    assert message in cli.error("explain", "m", LOANS, *arguments.split())
    assert [each.name for each in tmp_path.iterdir()] == ["m"]


@pytest.mark.parametrize("models", [["knn:k=15/1/121"], ["knn:k=1", "knn:k=15", "knn:k=121", "nb"]])
def test_a_validation_curve_has_the_errors_of_separate_comparisons(models):
    options = {"resampling": "cv:5", "seed": 3}
    result = terazi.compare(SEEDS, models=models, validation_curves=True, **options)
    (curve,) = result.to_dict()["validation_curves"]
    expected = []
    for k in (1, 15, 121):
        alone = terazi.compare(SEEDS, models=[f"knn:k={k}"], **options).to_dict()["models"]
        (own,) = (each for each in alone if each["name"] != "baseline")
        expected.append((1 - own["score"], 1 - own["train_score"]))
    assert [(each["score"], each["train_score"]) for each in curve["points"]] == expected
    assert [each["fit"] for each in curve["points"]] == ["overfit", None, "underfit"]
    assert (curve["best"], curve["metric"]) == ("15", "error_rate")
    figure = result.chart("validation")
    held_out, training, best = (line.get_ydata() for line in figure.axes[0].lines)
    assert list(zip(held_out, training, strict=True)) == expected
    assert list(best) == [expected[1][0]]
    assert {"overfitting", "underfitting"} <= set(words(figure))
    assert f"{expected[2][0]:.3f}" in repr(result)


def test_values_that_score_alike_are_not_said_to_underfit_or_overfit():
    result = terazi.compare(SEEDS, models=["knn:k=15/17/19"], resampling="cv:5")
    assert not {"overfitting", "underfitting"} & set(words(result.chart("validation")))


@pytest.mark.parametrize(
    "options", [{}, {"costs": {("yes", "no"): 3}}, {"threshold": 0.8}, {"recall": 0.9}]
)
def test_the_threshold_chart_has_the_confusion_matrix_and_its_roc_point(options):
    result = terazi.compare(SEEDS, models=["knn:k=4"], resampling="cv:3", **options)
    (model,) = (each for each in result.to_dict()["models"] if each["name"] != "baseline")
    (tn, fp), (fn, tp) = model["confusion"]
    figure = result.chart("threshold")
    assert {f"TP {tp:g}", f"FN {fn:g}", f"FP {fp:g}", f"TN {tn:g}"} <= set(words(figure))
    point = figure.axes[1].lines[-1].get_xydata()[0]
    assert point == pytest.approx([fp / (fp + tn), tp / (tp + fn)])
    if "recall" not in options:
        threshold = options.get("threshold", 0.25 if options else 0.5)
        assert f"threshold {threshold}" in words(figure)


@pytest.mark.parametrize("threshold", [0, 0.25, 1 / 3, 0.5, 1])
@pytest.mark.parametrize("ties_are_called", [True, False])
def test_no_bar_lies_on_the_wrong_side_of_the_threshold(threshold, ties_are_called):
    scores = np.arange(13) / 12
    called = scores >= threshold if ties_are_called else scores > threshold
    rows = OneVsRest(scores, np.arange(13) % 2 == 0, np.ones(13))
    edges, (tp, fn, fp, tn) = ThresholdSplit(rows, called, threshold, "in_use").histogram()
    is_right = (edges[:-1] + edges[1:]) / 2 > threshold
    assert (tp + fp)[is_right].sum() == called.sum()
    assert (fn + tn)[~is_right].sum() == (~called).sum()


def test_scores_that_are_no_probabilities_are_cut_where_mistakes_cost_least():
    table = {"sick": list("nnynnyyy"), "level": [1, 2, 3, 4, 5, 6, 7, 8]}
    options = {"target": "sick", "scores": "level", "positive": "y"}
    plain = terazi.score(table, **options).chart("threshold")
    costed = terazi.score(table, costs={("y", "n"): 5}, **options).chart("threshold")
    assert {"threshold 6", "TP 3", "FN 1", "FP 0", "TN 4"} <= set(words(plain))
    assert {"threshold 3", "TP 4", "FN 0", "FP 2", "TN 2"} <= set(words(costed))


def test_charts_are_written_by_name_and_appear_in_the_report(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    charts = "--chart validation v.svg --chart ROC r.pdf --chart learning l.png --report r.html"
    cli("compare", SEEDS, "--model", "knn:k=1/15", "--resampling", "cv:2", *charts.split())
    assert ">on held-out rows<" in (tmp_path / "v.svg").read_text()
    assert (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")
    assert (tmp_path / "l.png").read_bytes().startswith(b"\x89PNG")
    page = (tmp_path / "r.html").read_text()
    assert page.count('class="slide"') == 3
    assert "Each mark is a row" not in page


def test_the_names_that_are_allowed_beforehand_are_those_of_the_result():
    result = terazi.compare(
        SEEDS, models=["knn:k=1/15"], resampling="cv:2", learning_curves=True,
        validation_curves=True, importance=True,
    )  # fmt: skip
    assert {name for name in result._charts() if " " not in name} == {*ALWAYS, "cost"}


@pytest.mark.parametrize(
    ("charts", "message"),
    [
        ("--chart treshold t.png", "Did you mean 'threshold'"),
        ("--chart gains t.png", "no chart 'gains'"),
        ("--chart roc t.jpg", ".svg, .png or .pdf"),
        ("--chart validation t.png", "several values"),
        ("--validation-curves", "several values"),
        ("--chart roc t.png --chart lift t.png", "would replace"),
    ],
)
def test_a_wrong_chart_is_refused_before_the_work(cli, tmp_path, monkeypatch, charts, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delattr("terazi.evaluation.run.Run.execute")
    assert message in cli.error("compare", SEEDS, "--model", "nb", *charts.split())
