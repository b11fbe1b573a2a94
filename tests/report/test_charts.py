import pytest

import terazi
from tests.helpers import EXAMPLES, mixed


def test_a_chart_is_a_figure_that_saves_anywhere_and_shows_in_a_notebook(tmp_path):
    result = terazi.compare(mixed(), models={"$5_$10": "nb"}, resampling="cv:3")
    for name in ("scores", "roc", "confusion"):
        result.chart(name).savefig(tmp_path / "c.png")
        assert (tmp_path / "c.png").read_bytes().startswith(b"\x89PNG")
    assert result.chart("roc")._repr_png_().startswith(b"\x89PNG")
    x, y = result.chart("roc").axes[0].lines[-1].get_data()
    assert (x[0], y[0], x[-1], y[-1]) == (0, 0, 1, 1)
    with pytest.raises(terazi.InputError, match="Did you mean 'lift'"):
        result.chart("lifts")


def test_a_report_does_not_grow_with_the_rows(tmp_path):
    sizes = []
    for rows in (2000, 40_000):
        terazi.compare(mixed(rows), models=["nb"], resampling="cv:2").save_report(
            tmp_path / "r.html"
        )
        sizes.append((tmp_path / "r.html").stat().st_size)
    assert sizes[1] < 1.1 * sizes[0]


def test_results_trees_and_networks_show_themselves_in_a_notebook(cli, tmp_path):
    assert "<table" in terazi.describe(mixed())._repr_html_()
    assert ">B</text>" in terazi.bayesnet.read(EXAMPLES / "abcd.bif")._repr_svg_()
    model = terazi.train(EXAMPLES / "buys-computer.csv")
    assert ">student</text>" in model._repr_html_()
    model.save(tmp_path / "m")
    cli("explain", tmp_path / "m", "--output", tmp_path / "t.png")
    assert (tmp_path / "t.png").read_bytes().startswith(b"\x89PNG")
