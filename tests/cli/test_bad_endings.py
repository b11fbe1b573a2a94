"""A run that ends badly loses nothing, and leaves nothing."""

import os
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest

import terazi
from tests.helpers import mixed

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals, forks and /dev/full")
TERAZI = [sys.executable, "-m", "terazi"]
QUICK = ["--model", "baseline", "--resampling", "cv:2"]


@pytest.fixture
def data(write):
    return write("t.csv", mixed().write_csv())


@pytest.fixture
def model(data, tmp_path):
    terazi.train(data, model="baseline").save(tmp_path / "m.terazi")
    return tmp_path / "m.terazi"


def python(code, *arguments):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_mode(cli, write, data, mode):
    files = {flag: write(flag, "old") for flag in ("save", "predictions")}
    for file in files.values():
        file.chmod(mode)
    cli("compare", data, *QUICK, *(f"--{flag}={file}" for flag, file in files.items()))
    for file in files.values():
        assert (stat.S_IMODE(file.stat().st_mode), file.read_bytes() != b"old") == (mode, True)


def test_a_place_that_cannot_be_written_is_refused_before_the_table_is_read(cli, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "gone" / "m.terazi")
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    for name in ("link", "loop", "x" * 300):
        assert "Cannot write" in cli.error("compare", "absent.csv", "--save", tmp_path / name)


def test_every_file_is_written_though_both_pipes_are_closed(data, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    files = ["--save", tmp_path / "m", "--predictions", tmp_path / "p.csv"]
    done = subprocess.run(
        [*TERAZI, "compare", data, *QUICK, *files], stdout=writing, stderr=writing
    )
    os.close(writing)
    assert done.returncode == 141
    assert terazi.load(tmp_path / "m").name == "baseline"
    assert len((tmp_path / "p.csv").read_text().splitlines()) == 121


def test_standard_output_on_a_full_disk_is_one_message(data, model):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [*TERAZI, "predict", model, data], stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 2
    assert done.stderr == b"Error: Cannot write the output: No space left on device.\n"


def test_a_disk_that_fills_keeps_the_old_files(write, data, model, tmp_path):
    files = [write(f"out.{ending}", "old") for ending in ("csv", "xlsx", "parquet")]
    code = """if True:
        import resource, sys
        from terazi.cli import run
        sys.dont_write_bytecode = True
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        for file in sys.argv[3:]:
            print(run(["predict", *sys.argv[1:3], "--output", file]))"""
    done = python(code, model, data, *files)
    assert done.stdout.split() == ["2"] * 3
    assert done.stderr == "".join(f"Error: Cannot write '{f}': File too large.\n" for f in files)
    assert [file.read_text() for file in files] == ["old"] * 3
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(("name", "ending"), [("SIGTERM", "xlsx"), ("SIGINT", "csv")])
def test_a_signal_in_mid_write_leaves_only_the_old_file(write, data, model, tmp_path, name, ending):
    out, number = write(f"out.{ending}", "old"), getattr(signal, name)
    before = set(tmp_path.iterdir())
    code = """if True:
        import os, signal
        from terazi.api.predictions import DecidedRows
        from terazi.cli import main
        signal.signal(signal.SIGINT, signal.default_int_handler)
        blocks = DecidedRows.blocks
        def stalling(self):
            yield from blocks(self)
            print("writing", flush=True)
            os.read(0, 1)
        DecidedRows.blocks = stalling
        main()"""
    command = [sys.executable, "-c", code, "predict", model, data, "--output", out]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes) as process:
        process.stdout.readline()
        assert set(tmp_path.iterdir()) > before
        time.sleep(0.05)  # until it is inside the read
        process.send_signal(number)
        assert process.wait(timeout=30) == 128 + number
        assert process.stderr.read() == b"Stopped.\n"
    assert (set(tmp_path.iterdir()), out.read_text()) == (before, "old")


@pytest.mark.parametrize("module", ["terazi.messages", "cyclopts", "polars"])
def test_ctrl_c_during_an_import_is_quiet(data, module):
    code = f"""if True:
        import signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def interrupt(event, arguments):
            if event == "import" and arguments[0] == "{module}":
                signal.raise_signal(signal.SIGINT)
        sys.addaudithook(interrupt)
        from terazi.cli import main
        main()"""
    done = python(code, "describe", data)
    assert done.returncode == 130
    assert done.stderr in ("", "Stopped.\n")


def test_a_forked_child_works_or_says_why_not(data):
    code = """if True:
        import os, signal, sys, terazi
        from terazi.io import forks
        compare = terazi.compare
        def work():
            return compare(sys.argv[1], models=["baseline"], resampling="cv:2")
        for patience in (60, 0.5):
            forks.PATIENCE_SECONDS = patience
            if not os.fork():
                signal.alarm(60)
                try:
                    print(work().to_dict()["verdict"]["best"], flush=True)
                except terazi.InputError as error:
                    print(error, flush=True)
                os._exit(0)
            os.wait()
            work()"""
    before, after = python(code, data).stdout.splitlines()
    assert before == "baseline"
    assert after == "baseline" or "forked" in after
