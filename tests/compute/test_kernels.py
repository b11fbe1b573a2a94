import os
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from llvmlite.binding import get_host_cpu_name

from terazi.compute import kernels
from terazi.learners.tree import impurity, node_expansion

CODE = """import logging, numpy as np
logging.basicConfig(level=logging.INFO)
from terazi.learners.tree.sweeps import reachable
print(reachable(*(np.array(each, np.int32) for each in ([1, 0, 0], [2, 0, 0], [0, 0, 0]))))"""


def start(cache, **settings):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache), "NUMBA_DISABLE_JIT": "0"} | settings
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", CODE], env=environment, **pipes)


def compiles(process):
    out, err = process.communicate(timeout=120)
    assert out == "3\n", err
    return err.count("Compiling kernels")


def test_first_runs_at_once_and_a_damaged_cache_stop_nothing(tmp_path):
    assert max(map(compiles, [start(tmp_path), start(tmp_path)])) == 1
    assert compiles(start(tmp_path)) == 0
    for file in tmp_path.rglob("*.nb?"):
        file.write_bytes(file.read_bytes()[:40])
    assert [compiles(start(tmp_path)), compiles(start(tmp_path))] == [1, 0]


def test_the_cache_never_serves_one_processor_s_code_to_another(tmp_path):
    own, generic = {"NUMBA_CPU_NAME": get_host_cpu_name()}, {"NUMBA_CPU_NAME": "generic"}
    if own == generic:
        pytest.skip("LLVM does not know this processor")
    assert [compiles(start(tmp_path, **each)) for each in (own, generic, generic)] == [1, 1, 0]
    # What two machines leave if they write to one folder at once.
    own_code, generic_code = sorted(tmp_path.rglob("*.nbc"))
    generic_code.write_bytes(own_code.read_bytes())
    assert compiles(start(tmp_path, **generic)) == 1


def test_kernels_run_where_no_cache_can_be_written(write):
    only_there = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator"}
    assert compiles(start(write("a file", "") / "cache", **only_there)) == 1


def test_a_kernel_s_cache_is_stale_once_a_file_that_it_calls_into_changes(tmp_path, monkeypatch):
    def stamp():
        kernels._stamp.cache_clear()
        return kernels._stamp(node_expansion.__name__)

    before, edited = stamp(), tmp_path / "impurity.py"
    edited.write_text(Path(impurity.__file__).read_text() + "# edited")
    with monkeypatch.context() as patch:
        patch.setattr(impurity, "__file__", str(edited))
        assert stamp() != before
    assert stamp() == before


def test_every_kernel_s_file_has_a_stamp():
    """A circle of imports would leave its kernels uncached, to be compiled in every run."""
    root = Path(kernels.__file__).parents[2]
    files = [each for each in root.glob("terazi/**/*.py") if b"\n@kernel" in each.read_bytes()]
    names = [".".join(each.relative_to(root).with_suffix("").parts) for each in files]
    stamps = {kernels._stamp(import_module(name).__name__) for name in names}
    assert len(stamps) == len(files) > 0
