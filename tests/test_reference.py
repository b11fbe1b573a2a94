"""The reference pages are up to date, and leave out nothing that is public."""

import inspect
import re

import pytest

import terazi
from docs.generator import PAGES, REFERENCE, text_of
from docs.generator.markdown import prose, table
from tests.surface import PINNED, command_lines, public_objects


def page_text(name):
    return (REFERENCE / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES)
def test_a_generated_page_is_up_to_date(page):
    assert page_text(page) == text_of(page), "Run python -m docs.generator"


def test_each_command_has_all_its_options_in_its_section():
    sections = dict(re.findall(r"^## `(.*?)`(.*?)(?=^## )", page_text("commands.md"), re.M | re.S))
    for line in command_lines():
        command, _, option = line.rpartition(" ")
        assert option == "--lang" or re.search(rf"[` ]{option}[` ]", sections[command]), line


def test_each_estimator_has_all_its_settings_in_its_section_or_the_shared_ones():
    own, _, shared = page_text("models.md").partition("## Settings of every model")
    for name in (each for each in terazi.__all__ if each.endswith(("Classifier", "Regressor"))):
        (section,) = (each for each in own.split("\n## ") if f"\n`terazi.{name}`" in each)
        for setting in inspect.signature(getattr(terazi, name)).parameters:
            assert f"| `{setting}` |" in section + shared, (name, setting)


def test_each_function_class_and_method_has_a_heading():
    headings = re.findall(r"^#+ `(.*)`", page_text("python.md"), re.M)
    for path, value in public_objects():
        if callable(value) and not re.search("Classifier|Regressor", path):
            assert re.sub(r"^terazi\.(metrics\.|bayesnet\.)?", "", path) in headings


def test_the_json_page_names_every_pinned_key():
    paths = re.findall(r"^json .*?: (.*)", PINNED.read_text(), re.M)
    keys = {key for path in paths for key in re.findall(r"\w+", path)}
    code = " ".join(re.findall(r"`([^`\n]+)`", page_text("json.md")))
    assert keys - set(re.findall(r"\w+", code)) == set()


def test_help_is_not_taken_for_markup():
    text = prose("S<M, 0.6*amount or `a*b`;\n see --top, as in --chart roc a.png. A|B")
    assert table(["help"], [[text]]).splitlines()[-1] == (
        r"| S\<M, 0.6\*amount or `a*b`; see `--top`, as in `--chart roc a.png`. A\|B |"
    )
