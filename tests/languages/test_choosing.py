"""Choosing a language, changing it, and the encoding that it is written in."""

import io
import os
import pickle
import subprocess
import sys
import threading

import pytest

import terazi
from terazi.cli import run
from terazi.messages import language
from terazi.messages.language import ENGLISH, catalogue_of, language_code, translating
from tests.helpers import EXAMPLES
from tests.languages.made_up import MADE_UP

TABLE = EXAMPLES / "buys-computer.csv"
FEW = {"models": ["nb", "knn:k=1/3", "c45"], "resampling": "cv:2"}


@pytest.fixture(autouse=True)
def english_afterwards(monkeypatch):
    monkeypatch.setattr(language, "_default", None)


@pytest.mark.parametrize(
    "line",
    [
        ["--lang", "tr", "describe", TABLE],
        ["describe", "--lang=TR", TABLE],
        ["describe", TABLE, "--lang", "tr_TR.UTF-8"],
        ["--lang", "en", "describe", TABLE, "--lang", "tr-TR"],
    ],
)
def test_the_option_may_stand_anywhere_and_leaves_nothing_behind(line, cli):
    assert "14 örnek" in cli(*line)
    assert language_code() == "en"
    assert "14 rows" in cli("describe", TABLE)


def test_help_follows_each_run(cli):
    assert "Birden çok" in cli("network", "query", "--help", "--lang", "tr")
    assert "Repeatable." in cli("network", "query", "--help")


def test_the_option_comes_before_the_variable_and_the_locale_is_ignored(cli, monkeypatch):
    monkeypatch.setenv("LANG", "tr_TR.UTF-8")
    assert "14 rows" in cli("describe", TABLE)
    monkeypatch.setenv("TERAZI_LANG", "tr")
    assert "14 örnek" in cli("describe", TABLE)
    assert "14 rows" in cli("describe", TABLE, "--lang", "en")


def test_a_wrong_code_gets_one_message(cli, monkeypatch):
    expected = "Error: {} must be en (English) or tr (Türkçe), not 'de'.\n"
    assert cli.error("--lang", "de", "--help") == expected.format("--lang")
    with pytest.raises(terazi.InputError, match="not 'de'"):
        terazi.set_language("de")
    monkeypatch.setenv("TERAZI_LANG", "de")
    assert cli.error("describe", TABLE) == expected.format("TERAZI_LANG")


def test_set_language_holds_on_every_thread():
    terazi.set_language("tr")
    seen = []
    thread = threading.Thread(target=lambda: seen.append(language_code()))
    thread.start()
    thread.join()
    assert seen == ["tr"]


def test_an_error_and_a_notice_follow_the_language():
    with pytest.raises(terazi.InputError) as caught:
        terazi.describe("absent.csv")
    error = pickle.loads(pickle.dumps(caught.value))
    notice = terazi.compare(TABLE, **FEW).warnings[0]
    before = str(error), notice.message
    with translating(catalogue_of("tr")):
        assert str(error) != before[0]
        assert notice.message != before[1]
        assert notice.message in str(notice)
    assert (str(error), notice.message) == before


MAKERS = {
    "compare": lambda: terazi.compare("MESSY.csv", by="SIZE", costs="A as B=2.5", **FEW),
    "describe": lambda: terazi.describe("MESSY.csv"),
    "score": lambda: terazi.score("T.csv", target="KIND", scores="SIZE", top="12.5%"),
    "rank": lambda: terazi.rank(["T.csv", "NEW.csv"], **FEW),
    "check": lambda: terazi.load("LINE.model").check("NEW.csv", by="SIZE"),
    "train": lambda: terazi.train("T.csv", model="id3", recall=0.75),
    "train's working": lambda: terazi.train("T.csv", model="nb", steps=True),
    "compare's working": lambda: terazi.compare("T.csv", steps=True, **FEW),
    "score's working": lambda: terazi.score(matrix="15 4; 6 25", costs="yes as no=2.5", steps=True),
}


@pytest.mark.parametrize("name", MAKERS)
def test_a_result_is_shown_in_the_language_of_the_moment(name, in_folder):
    def shown(result, chosen):
        with translating(chosen):
            return repr(result), result._repr_html_()

    def made(chosen):
        with translating(chosen):
            result = MAKERS[name]()
        first = shown(result, chosen)  # which fills its caches
        return pickle.loads(pickle.dumps(result)), first

    (in_english, english), (in_made_up, made_up) = made(ENGLISH), made(MADE_UP)
    assert shown(in_english, MADE_UP) == made_up != english
    assert shown(in_made_up, ENGLISH) == english


def test_a_report_names_its_language_and_repeats_in_it(cli, tmp_path):
    page = tmp_path / "report.html"
    judged = ["--target", "buys_computer", "--predicted", "student"]
    cli("score", TABLE, *judged, "--report", page, "--lang", "tr")
    assert '<html lang="tr">' in page.read_text(encoding="utf-8")
    assert "--predicted student --lang tr</pre>" in page.read_text(encoding="utf-8")


def printed(*arguments, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    finished = subprocess.run(
        [sys.executable, *arguments], env=inherited | environment, capture_output=True, check=True
    )
    return finished.stdout


def test_python_reads_the_variable():
    code = "from terazi.messages.document import figure; print(figure(0.5) == '0,500')"
    assert printed("-c", code, TERAZI_LANG="tr").strip() == b"True"


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}, "karşılaştırır".encode()),
        ({"PYTHONIOENCODING": "cp857"}, "karşılaştırır".encode("cp857")),
        ({"PYTHONIOENCODING": "cp1254"}, "karşılaştırır".encode("cp1254")),
        ({"PYTHONIOENCODING": "ascii"}, b"karsilastirir"),
    ],
)
def test_a_pipe_gets_utf8_unless_python_is_told_otherwise(environment, expected):
    page = printed("-m", "terazi", "--lang", "tr", "--help", **environment)
    assert expected in page
    assert b"\\" not in page


def test_rules_keep_their_letters_in_any_encoding(write, tmp_path, monkeypatch):
    table = write("t.csv", "renk,sınıf\n" + "yeşil,evet\nsarı,hayır\n" * 4)
    terazi.train(table, model="id3").save(tmp_path / "m")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "ascii", "replace"))
    run(["explain", str(tmp_path / "m"), "--format", "rules"])
    assert "yeşil".encode() in sys.stdout.buffer.getvalue()
