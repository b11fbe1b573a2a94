import signal
import subprocess
import sys

import pytest

import terazi
from tests.helpers import mixed


@pytest.fixture
def data(write):
    return write("things.csv", mixed(200).write_csv())


def test_the_screen_has_the_reading_the_costs_the_ranking_the_matrix_and_the_verdict(cli, data):
    out = cli("compare", data, "--cost", "a as b=5", "--model", "nb", "--model", "c45")
    said = " ".join(out.split())
    assert "things.csv: 200 rows, 3 numeric columns, 2 nominal columns" in said
    assert "Predicting kind (the last column)" in said
    assert "Predicting b when the truth is a costs 5. Any other mistake costs 1." in said
    assert all(part in said for part in ("baseline", "actual \\ predicted", "Verdict:"))
    assert said.index("Verdict:") < said.index("95% interval")
    assert len(out.splitlines()) <= 32


def test_json_is_the_same_on_one_thread_or_two_and_from_python(cli, data):
    options = ["--resampling", "cv:4", "--seed", 3]
    one = cli("compare", data, *options, "--json", "--jobs", 1)
    assert one == cli("compare", data, *options, "--json", "--jobs", 2)
    assert one != cli("compare", data, "--resampling", "cv:4", "--json")
    result = terazi.compare(data, resampling="cv:4", seed=3)
    assert result.to_dict() == cli.json("compare", data, *options)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--target", "kinde"], "Did you mean 'kind'?"),
        (["--target", "size"], "looks like a measurement"),
        (["--model", "j48"], "There is no model 'j48'"),
        (["--model", "knn:kk=1"], "no setting 'kk'"),
        (["--metric", "acuracy"], "Did you mean 'accuracy'?"),
        (["--cost", "a=5"], "ACTUAL as PREDICTED=N"),
        (["--cost", "a as z=5"], "no known class: 'z'"),
        (["--positive", "z"], "has no class 'z'"),
        (["--pick", "logistik"], "no model 'logistik' to pick. Did you mean 'logistic'?"),
        (["--model", "knn", "--pick", "readable"], "No model of this comparison is readable"),
        (["--resampling", "cv:1"], "from 2 to"),
        (["--seed", "2.7"], "whole number"),
        (["--jobs", "0"], "whole number of 1 or more"),
        (["--folds", "5"], "Unknown option"),
    ],
)
def test_a_mistake_gets_one_message_and_exit_code_2(cli, data, arguments, message):
    error = cli.error("compare", data, *arguments)
    assert message in error
    assert len(error.splitlines()) == 1


def test_a_missing_or_empty_file_is_named(cli, data, write):
    assert "Did you mean 'things.csv'?" in cli.error("compare", data.with_name("thing.csv"))
    assert "empty.csv is empty" in cli.error("compare", write("empty.csv", ""))
    assert "no rows" in cli.error("compare", write("header.csv", "a,b\n"))


def modules_after(*arguments):
    code = "import sys; from terazi.cli import run; run(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, check=True)
    return set(done.stdout.decode().splitlines()[-1].split())


def test_a_command_imports_only_what_it_needs(data):
    assert not modules_after("compare", "--help") & {"numba", "numpy", "polars"}
    assert "numba" not in modules_after("describe", data)
    loaded = modules_after("compare", data, "--resampling", "cv:2")
    assert "numba" in loaded
    assert not loaded & {"sklearn", "scipy.stats", "matplotlib", "pandas"}


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_without_waiting_for_a_running_fit(data):
    code = """if True:
        import signal, threading
        from terazi.cli import main
        from terazi.learners.baseline import Baseline
        signal.signal(signal.SIGINT, signal.default_int_handler)
        Baseline.learn = lambda *_: (print("fitting", flush=True), threading.Event().wait())
        main()"""
    command = [sys.executable, "-c", code, "compare", data, "--model", "baseline"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(timeout=30) == 130
        finally:
            process.kill()
        assert process.stderr.read() == b"Stopped.\n"


def test_the_demo_beats_the_baseline(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli.json("demo")
    assert (result["data"]["rows"], result["metric"]) == (569, "cost")
    assert result["verdict"]["beats_baseline"]
    assert "<svg" in (tmp_path / "terazi-demo.html").read_text()
