"""People get nothing but the chosen language, and programs get the same in every language."""

import re
import shlex
from pathlib import Path

import pytest

from terazi.cli import run
from terazi.cli.application import app
from terazi.learners.catalog import NAMES
from terazi.messages.language import ENGLISH, translating
from terazi.report import dataset, reasons
from terazi.report.charts import Chart
from tests.languages.made_up import MADE_UP, shown_text, untranslated

pytestmark = pytest.mark.usefixtures("in_folder")

FEW = "--resampling cv:2 --model nb --model knn:k=1/3"
POLICY = "--cost 'A as B=0.5*COUNT' --refer 0.25 --prior A=0.25"
JUDGED = "T.csv --target KIND --predicted KIND --score SIZE --score NOISE"
WARNING = re.compile(r"\[[a-z-]+\]: .*")
QUICK = {
    "forest": "forest:trees=3",
    "ensemble": "ensemble:members=nb+c45",
    "genetic": "genetic:population=20,generations=25",  # still enough to be cut short
}

RESULTS = [
    f"compare T.csv {FEW} --model logistic --model ensemble --learning-curves --importance",
    f"compare MESSY.csv {FEW} --top 12.5% --by SIZE --cost 'A as B=2.5'",
    f"compare T.csv {FEW} {POLICY}",
    f"compare T.csv {FEW} --recall 0.75",
    "compare THREE.csv --model nb --model c45 --resampling bootstrap632:3",
    f"compare T.csv {FEW} --steps --validation-curves",
    "compare T.csv --model nb --resampling bootstrap632:3 --steps",
    "describe MESSY.csv",
    f"train T.csv --model nb {POLICY}",
    "train T.csv --model c45:pruning=reduced_error --threshold 0.25 --steps",
    "train T.csv --model id3:discretize=width,bins=3 --steps",
    "train T.csv --model nb:discretize=frequency,bins=4 --steps",
    "train T.csv --model perceptron:discretize=width,bins=3 --steps",
    "train T.csv --model nb:select=genetic,select_population=4,select_generations=2 --steps",
    "train MESSY.csv --model logistic",
    "train MESSY.csv --model nb --steps",
    "explain TREE.model T.csv --steps",
    "explain TREE.model T.csv --importance",
    "explain LINE.model T.csv --row 1 --change",
    "explain LINE.model --set SIZE=2.5 --set COLOUR=PINK",
    "check LINE.model NEW.csv --by SHAPE",
    f"score {JUDGED} --top 12.5% --by SHAPE",
    f"score {JUDGED} --steps",
    "score --matrix '1500 40; 60 250' --classes A,B --cost 'A as B=2.5' --steps",
    "score --matrix '15 4; 6 25' --classes A,B --metric f_score:beta=0.5 --steps",
    "score --matrix '15 4; 6 25' --classes A,B --metric weighted_accuracy:tp=2.5 --steps",
    f"rank T.csv NEW.csv THREE.csv {FEW}",
    "network query NET.bif --given A=T --most-probable",
    "network query NET.bif --target A --given C=T --steps",
    "network query NET.bif --target A=T --target B=F --steps",
    "network query NET.bif --samples 2000",
    "network independent NET.bif A B --given C",
    "network learn T.csv --save LEARNED.xml",
]
"""Each prints for people and, with --json, for programs."""

PICTURES = [
    "demo --report OUT.html",
    f"compare T.csv {FEW} --model c45 --pick c45 --by SIZE --learning-curves --report OUT.html",
    "check LINE.model NEW.csv --by SHAPE --report OUT.html",
    f"score {JUDGED} --top 10 --report OUT.html",
    f"rank T.csv NEW.csv THREE.csv {FEW} --report OUT.html",
    "score --matrix '15 4; 6 25' --classes A,B --report OUT.html",
    "compare T.csv --resampling cv:2 --model nb:smoothing=0.5/1.5 --chart validation OUT.svg",
    "explain LINE.model T.csv --regions SIZE COLOUR --output OUT.svg",
    "explain TREE.model --output OUT.svg",
    "explain TERMS.model --output OUT.svg",
    "explain LINE.model T.csv --row 1 --output OUT.svg",
    "network draw NET.bif --output OUT.svg",
]
"""Each ends with the file that it writes."""

FOR_PROGRAMS = [
    "predict LINE.model NEW.csv --top 5",
    "predict LINE.model NEW.csv --reasons 3 --json",
    "explain TREE.model --format rules",
    "explain TREE.model --format sql",
    "explain TREE.model NEW.csv --row 1 --format json",
    "export TERMS.model --dialect sqlite",
    "network sample NET.bif --rows 5",
    "network convert NET.bif OUT.net",
    "network learn T.csv --save OUT.xml",
    "train MESSY.csv --model additive --save OUT.model --json",
    "train T.csv --model rules:discretize=width --save OUT.model --json",
    f"compare T.csv {FEW} --predictions OUT.csv --save OUT.model --json",
]

SERVERS = ["web T.csv --no-browser"]
"""Their pages are read in tests/web."""

MISTAKES = [
    "web NONE.csv",
    "web --port 70000",
    "COMPARE",
    "--FAST",
    "compare",
    "compare T.csv T.csv",
    "compare T.csv --modle nb",
    "compare T.csv --seed",
    "compare T.csv --seed 1 --seed 2",
    "compare T.csv --seed X",
    "compare T.csv --recall X",
    "compare T.csv --recall 1,500",
    "compare T.csv --dates X",
    "compare T.csv --json=X",
    "compare T.csv --target X",
    "compare T.csv --model knn:k=0",
    "describe NONE.csv",
    "describe T.csv/T.csv",
    "predict T.csv T.csv",
    "export TREE.model",
    "explain TREE.model --set SIZE=X --format json",
    "network query NET.bif --given A=X",
]


def commands(command=app):
    for name in (each for each in command if not each.startswith("-")):
        yield name
        yield from (f"{name} {each}" for each in commands(command[name]))


@pytest.fixture
def speak(capsys):
    def speak(line, language=MADE_UP, exit_codes=(0, 1)):
        with translating(language):
            code = run(shlex.split(line))
        printed = capsys.readouterr()
        assert code in exit_codes, printed.err
        return printed

    return speak


@pytest.fixture
def small_demo(monkeypatch):
    from terazi.api import demo
    from terazi.options.jobs import CompareOptions

    options = CompareOptions("THREE.csv", models=["nb"], resampling="cv:2")
    monkeypatch.setattr(demo, "demo_options", lambda: options)
    monkeypatch.setattr("terazi.cli.demo.precompile", lambda: None)


def test_every_command_is_in_a_table():
    lines = [*RESULTS, *PICTURES, *FOR_PROGRAMS, *SERVERS]
    assert [name for name in commands() if not any(map(re.compile(name).match, lines))] == []


@pytest.mark.parametrize("name", ["", *commands()])
def test_help_is_translated(name, speak):
    page = speak(f"{name} --help").out
    choices = re.sub(r"\[цхоицес:.*?\]", "", page, flags=re.DOTALL)
    assert not untranslated(choices, allowed=" ".join(commands()).split())
    assert "--lang" in page or name == "network"


@pytest.mark.parametrize("line", SERVERS)
def test_a_server_prints_its_address_and_translates_the_rest(line, speak, monkeypatch):
    monkeypatch.setattr("waitress.server.BaseWSGIServer.run", lambda _server: None)
    monkeypatch.setattr("terazi.web.preloading.start", lambda _: None)

    out, err = speak(line)

    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]+/files/1\n", out)
    assert err
    assert not untranslated(err)


@pytest.mark.parametrize("line", RESULTS)
def test_a_result_is_translated_and_its_json_is_not(line, speak):
    out, err = speak(line)
    assert out
    assert not untranslated(out + err)
    beside_json = speak(f"{line} --json")
    assert beside_json.out == speak(f"{line} --json", ENGLISH).out
    assert WARNING.findall(beside_json.err) == WARNING.findall(err)


@pytest.mark.parametrize("name", NAMES)
def test_every_model_is_explained_in_the_language(name, speak):
    training = f"train T.csv --model {QUICK.get(name, name)} --steps --save ANY.model"
    assert speak(f"{training} --json").out == speak(f"{training} --json", ENGLISH).out
    assert not untranslated("".join(speak(training)))
    for asked in ["", "NEW.csv --row 2", "NEW.csv --row 2 --steps"]:
        line = f"explain ANY.model {asked}"
        assert not untranslated("".join(speak(line)))
        assert speak(f"{line} --json").out == speak(f"{line} --json", ENGLISH).out


@pytest.mark.parametrize("line", PICTURES)
def test_a_report_or_picture_is_translated(line, speak, small_demo):
    printed = "".join(speak(line))
    shown = shown_text(Path(line.split()[-1]).read_text(encoding="utf-8"))
    assert shown.strip()
    assert not untranslated(printed + shown)


@pytest.mark.parametrize("line", FOR_PROGRAMS)
def test_what_programs_read_is_the_same_in_every_language(line, speak):
    def output(language):
        out, err = speak(line, language)
        assert language is ENGLISH or not untranslated(err)
        files = [Path(name).read_bytes() for name in re.findall(r"OUT\.\w+", line)]
        return files if line.startswith("network") and files else [out, *files]

    assert output(MADE_UP) == output(ENGLISH)


@pytest.mark.parametrize("line", MISTAKES)
def test_an_error_is_translated(line, speak):
    assert not untranslated(speak(line, exit_codes=[2]).err, allowed=["1.5"])


def test_reasons_are_translated_and_start_with_a_column(speak):
    header, *rows = speak("predict LINE.model NEW.csv --reasons 1").out.splitlines()
    assert header.endswith("prediction,p(A),p(B),reason 1")
    for row in rows:
        reason = row.split(",", 9)[9].strip('"')
        assert reason.startswith(tuple(header.split(",")[:5])) or not reason
        assert not untranslated(reason)


def test_unmarked_words_and_numbers_are_found(speak, monkeypatch):
    monkeypatch.setattr(dataset, "gettext", str)
    assert "Predicting" in untranslated(speak("describe T.csv").out)
    monkeypatch.setattr(reasons, "number", format)
    found = untranslated(speak("explain LINE.model T.csv --row 1").out)
    assert any(re.fullmatch(r"\d+\.\d", each) for each in found)


def test_unmarked_ticks_are_found(monkeypatch):
    monkeypatch.setattr("terazi.report.charts.localise_ticks", lambda _figure: None)
    with translating(MADE_UP):
        chart = Chart("TITLE", 2, lambda axes: axes.plot([0, 1], [0, 1])).svg()
    assert "0.2" in untranslated(shown_text(chart))
