"""Each page's examples, run in order in a copy of examples/."""

import doctest
import json
import re
import shlex
import shutil

import polars as pl
import pytest

from tests.helpers import EXAMPLES

ROOT = EXAMPLES.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks_of(page):
    pattern = r"^```(sh|console|python|pycon)\n(.*?)^```"
    return re.findall(pattern, page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.filterwarnings("ignore::terazi.Notice")
@pytest.mark.parametrize("page", list(filter(blocks_of, PAGES)), ids=lambda page: page.stem)
def test_the_examples_run_and_print_what_is_shown(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))
    monkeypatch.setenv("COLUMNS", "100")
    names = {}
    for language, text in blocks_of(page):
        for package in re.findall(r"\b(?:lightgbm|xgboost|catboost)\b", text):
            pytest.importorskip(package)
        if language == "sh":
            for line in re.findall(r"^terazi (.*)", text, re.MULTILINE):
                cli(*shlex.split(line, comments=True))
        elif language == "console":
            for part in text.split("$ terazi ")[1:]:
                line, _, shown = part.partition("\n")
                failed_check = shown.startswith(("The model does not hold", "The check fails"))
                printed = cli(*shlex.split(line), exit_code=int(failed_check))
                assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), (
                    printed
                )
        elif language == "python":
            exec(text, names)
        else:
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            runner, said = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS), []
            assert not runner.run(test, out=said.append, clear_globs=False).failed, "".join(said)
            names = test.globs


def test_the_notebook_runs_and_decides_by_the_threshold_that_it_states(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "examples"))
    cells = json.loads((EXAMPLES / "loans.ipynb").read_text(encoding="utf-8"))["cells"]
    names = {}
    with pl.Config():  # undoes the notebook's own settings
        for cell in (each for each in cells if each["cell_type"] == "code"):
            assert not cell["outputs"], "Clear the outputs before you commit the notebook."
            exec("".join(cell["source"]), names)
    decisions = names["decisions"]
    assert (decisions["prediction"] == "bad").to_list() == (decisions["p(bad)"] > 1 / 6).to_list()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w./-]+)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / file
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_front_page_lists_every_page_once():
    """The site's sidebar is made from the same lines."""
    docs = ROOT / "docs"
    front = (docs / "index.md").read_text(encoding="utf-8")
    listed = re.findall(r"^- \[.+?\]\(([\w/-]+\.md)\)", front, re.MULTILINE)
    pages = [page.relative_to(docs).as_posix() for page in docs.rglob("*.md")]
    assert sorted(["index.md", *listed]) == sorted(pages)
