"""One declaration gives the flag, the keyword and the line that repeats a run."""

import inspect
import json
import shlex
from dataclasses import dataclass

import pytest
from cyclopts import App

import terazi
from terazi.cli.commands import command
from terazi.options import checks
from terazi.options.command_line import command_line
from terazi.options.declaration import option
from terazi.options.jobs import DescribeOptions
from terazi.options.keywords import function_of
from tests.helpers import mixed


@dataclass(frozen=True, kw_only=True)
class Extended(DescribeOptions):
    sample_size: int = option(5, "How many rows.", check=checks.whole_number(1))


def test_a_new_option_reaches_python_the_command_and_the_repeat_line(capsys):
    @function_of(Extended)
    def function(options):
        """Summary."""
        return options

    @command
    def shown(options: Extended):
        print(command_line("shown", options))

    app = App(result_action="return_value")
    app.command(shown)
    app(["shown", "t.csv", "--sample-size", "7"])

    assert capsys.readouterr().out == "terazi shown t.csv --sample-size 7\n"
    assert function("t.csv", sample_size=7) == Extended("t.csv", sample_size=7)
    assert inspect.signature(function).parameters["sample_size"].default == 5
    assert "sample_size\n    How many rows." in function.__doc__
    with pytest.raises(terazi.InputError, match="sample_size must be a whole number of 1"):
        function("t.csv", sample_size=0)
    with pytest.raises(terazi.InputError, match="Did you mean 'sample_size'"):
        function("t.csv", sample_sise=1)


@pytest.mark.parametrize(
    "options",
    [
        {"costs": {("-a", "b"): 3}, "missing": [-999, "yok"], "seed": 4, "header": True},
        {"positive": "-a", "recall": 0.8, "metric": "f1", "ignore": "noise", "skip": [3, 5]},
        {"nominal": "count", "margin": 0.05, "importance": True, "jobs": 1, "decimal": "."},
    ],
)
def test_the_repeat_line_gives_the_same_result(options, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = mixed(80)
    frame.with_columns(frame["kind"].replace("a", "-a")).write_csv("my table.csv")
    models = ["nb", terazi.LogisticClassifier(penalty=3)]
    result = terazi.compare("my table.csv", models=models, resampling="cv:3", **options)
    program, *words = shlex.split(result._command)
    assert program == "terazi"
    assert cli.json(*words) == json.loads(json.dumps(result.to_dict()))


@pytest.mark.parametrize("name", ["skip", "seed", "jobs"])
def test_a_fraction_is_no_whole_number(name, cli, write):
    table = write("t.csv", mixed().write_csv())
    assert "whole number" in cli.error("compare", table, f"--{name}", 2.7)
    with pytest.raises(terazi.InputError, match="whole number"):
        terazi.compare(table, **{name: 2.7})


def test_options_that_would_be_dropped_are_refused(cli, write, tmp_path):
    table, model = write("t.csv", mixed().write_csv()), tmp_path / "m"
    cli("train", table, "--model", "nb", "--save", model)
    assert "--row" in cli.error("explain", model, table, "--importance", "--row", 1)
    assert "--steps" in cli.error(
        "explain", model, table, "--steps", "--output", tmp_path / "a.svg"
    )
