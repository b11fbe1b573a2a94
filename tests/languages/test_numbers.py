"""Decimal commas, as they are shown and as they are typed."""

import numpy as np
import pytest
from matplotlib.figure import Figure

from terazi.data.bands import band_names
from terazi.data.schema import Column
from terazi.messages.document import figure
from terazi.messages.errors import InputError
from terazi.messages.language import catalogue_of, translating
from terazi.messages.message import retold
from terazi.messages.typed_numbers import typed_number
from terazi.messages.wording import listing
from terazi.report.ticks import localise_ticks

TURKISH = catalogue_of("tr")


def test_a_band_keeps_its_name_and_is_shown_with_commas():
    with translating(TURKISH):
        names = band_names(Column("x", "numeric"), np.array([2.5, 4]))
        assert names == ("<=2.5", "(2.5, 4]", ">4")
        assert retold(list(names)) == ["<=2,5", "(2,5; 4]", ">4"]


def test_fractions_in_a_list_are_parted_by_semicolons():
    listed = listing([figure(each, 1) for each in (0.5, 1.5, 2.5)])
    assert listed == "0.5, 1.5 and 2.5"
    with translating(TURKISH):
        assert retold(listed) == "0,5; 1,5 ve 2,5"
        assert listing(["1", "2", "3"]) == "1; 2 ve 3"
        assert listing(["c45", "id3", "nb"]) == "c45, id3 ve nb"


def test_ticks_keep_the_language_in_which_the_chart_was_made():
    axes = Figure().subplots()
    axes.set_xticks([0, 0.5, 1])
    axes.set_yticks([0, 1], ["v1.0", "v2.0"])
    with translating(TURKISH):
        localise_ticks(axes.figure)
    assert [each.get_text() for each in axes.get_xticklabels()] == ["0,0", "0,5", "1,0"]
    assert [each.get_text() for each in axes.get_yticklabels()] == ["v1.0", "v2.0"]


@pytest.mark.parametrize(
    ("text", "value"),
    [("2,5", 2.5), ("0,125", 0.125), ("1.125", 1.125), ("1500", 1500), ("1.234,5", None)],
)
def test_a_typed_number_means_the_same_in_both_languages(text, value):
    assert typed_number(text) == value
    with translating(TURKISH):
        assert typed_number(text) == value


def test_what_could_be_thousands_is_refused():
    with pytest.raises(InputError, match=r"Write 1500 or 1\.5\."):
        typed_number("1,500")
    assert typed_number("1.500") == 1.5
    with translating(TURKISH), pytest.raises(InputError, match="1500"):
        typed_number("1.500")


@pytest.mark.parametrize(
    "line",
    [
        "train|T.csv|--model|nb|--cost|A as B=2{0}5",
        "train|T.csv|--model|nb|--cost|A as B=0{0}5*COUNT",
        "train|T.csv|--model|nb|--recall|0{0}8",
        "train|T.csv|--model|nb|--refer|0{0}25",
        "train|T.csv|--model|nb|--prior|A=0{0}25, B=%75",
        "predict|LINE.model|T.csv|--top|%12{0}5",
        "explain|LINE.model|--set|SIZE=0{0}5",
    ],
)
def test_a_decimal_comma_in_an_option_reads_as_a_point(line, cli, in_folder):
    with_comma, with_point = (line.format(mark).split("|") for mark in ",.")
    assert cli.json(*with_comma, "--lang", "tr") == cli.json(*with_point)


@pytest.mark.parametrize("typed", ["1.500", "1,500"])
def test_a_typed_case_is_not_read_against_the_users_habit(typed, cli, in_folder):
    line = ["explain", "LINE.model", "--set", f"COUNT={typed}", "--json"]
    assert "1500" in cli.error(*line, "--lang", "tr")


def test_a_decimal_comma_in_a_setting_is_explained(cli, in_folder):
    assert "with a point" in cli.error("train", "T.csv", "--model", "nb:smoothing=0,5")
