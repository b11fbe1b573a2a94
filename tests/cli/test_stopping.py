"""A comparison that is cut short, in a process of its own, beside a fit that never ends."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

import terazi
from terazi.cli.progress import time_left
from tests.helpers import mixed

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

CODE = """if True:
    import signal, sys, threading, time
    from terazi.api.comparison import Comparison
    from terazi.api.comparison_run import ComparisonRun
    from terazi.cli import main
    from terazi.learners.neural.logistic import Logistic
    signal.signal(signal.SIGINT, signal.default_int_handler)
    started = threading.Event()
    Logistic.learn = lambda *_: (started.set(), threading.Event().wait())
    if sys.argv.pop(1) == "slow to finish":
        Comparison.__init__ = lambda *_: threading.Event().wait()
    execute = ComparisonRun.execute
    def announce(run):
        while not (run.has_verdict and started.is_set()):
            time.sleep(0.01)
        print("ready", file=sys.stderr, flush=True)
    def announcing(run):
        threading.Thread(target=announce, args=[run], daemon=True).start()
        return execute(run)
    ComparisonRun.execute = announcing
    main()"""


@pytest.fixture
def comparing(write, tmp_path):
    @contextmanager
    def start(*options, how="as usual"):
        data = write("t.csv", mixed(200).write_csv())
        command = [sys.executable, "-c", CODE, how, "compare", data, "--json", "--jobs=3"]
        command += ["--model=nb", "--model=logistic", "--resampling=holdout:0.3"]
        command += ["--save", tmp_path / "m.terazi", *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, text=True, **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def read_until(process, words):
    assert any(words in line for line in process.stderr)


def assert_has_verdict(process, code, folder):
    printed, complaints = process.communicate(timeout=60)
    assert process.returncode == code
    assert json.loads(printed)["verdict"]["recommended"] == "nb"
    assert terazi.load(folder / "m.terazi").name == "nb"
    assert "stopped-early" in complaints
    assert "Stopped." not in complaints


def test_a_time_limit_gives_the_verdict_and_the_files(comparing, tmp_path):
    with comparing("--time-limit=0.5") as process:
        assert_has_verdict(process, 0, tmp_path)


def test_one_ctrl_c_gives_the_verdict_and_the_files(comparing, tmp_path):
    with comparing() as process:
        read_until(process, "ready")
        process.send_signal(signal.SIGINT)
        assert_has_verdict(process, 130, tmp_path)


@pytest.mark.parametrize("names", [["SIGINT", "SIGINT"], ["SIGTERM"]])
def test_a_second_ctrl_c_or_another_signal_quits(comparing, tmp_path, names):
    with comparing(how="slow to finish") as process:
        for name, cue in zip(names, ["ready", "Ctrl-C again"], strict=False):
            read_until(process, cue)
            process.send_signal(getattr(signal, name))
        assert process.wait(timeout=30) == 128 + getattr(signal, names[-1])
        assert (process.stdout.read(), process.stderr.read()) == ("", "Stopped.\n")
    assert not (tmp_path / "m.terazi").exists()


def test_the_time_left_reads_like_a_clock():
    shown = [time_left(each) for each in (None, 0, 0.2, 75, 3725)]
    assert shown == ["", "", "about 00:01 left", "about 01:15 left", "about 1:02:05 left"]
