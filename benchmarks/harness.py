"""Timing, and the tables that the benchmarks share."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from terazi.data.reading.dataset import read_dataset
from terazi.options.reading import TableOptions

SCRATCH = tempfile.TemporaryDirectory()
TERAZI = [sys.executable, "-m", "terazi"]
LINES = []
"""The measurements so far, as the cells of a table."""


def scratch(name):
    return Path(SCRATCH.name) / name


def shared(*parts):
    return Path(os.environ["TERAZI_SHARED"], *parts)


def path_of(name):
    return shared("data", "tables", name)


@cache
def table_of(name):
    return read_dataset(path_of(name), TableOptions()).table


def fold_numbers(splits):
    folds = np.empty(len(splits.test_rows), dtype=int)
    folds[splits.test_rows] = splits.rounds
    return folds


@dataclass
class Timed:
    seconds: float
    result: object
    megabytes: float | None = None

    def __str__(self):
        time = f"{self.seconds * 1000:.3g} ms" if self.seconds < 0.1 else f"{self.seconds:.3g} s"
        return time + (f", {self.megabytes:,.0f} MB" if self.megabytes else "")


def call(function, repeats=5, patience=3.0):
    """The quickest of a few calls; a long job is run only once."""
    runs = []
    while len(runs) < repeats and sum(run.seconds for run in runs) < patience:
        start = time.perf_counter()
        result = function()
        runs.append(Timed(time.perf_counter() - start, result))
    return min(runs, key=lambda run: run.seconds)


def process(*command, repeats=3, patience=15.0, cwd=None, **environment):
    """A whole process: its time, its output and its peak memory."""
    # A child inherits its parent's peak, so a small process in between does the measuring.
    watcher = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1:], check=True); seconds = time.perf_counter() - start;"
        "print(); print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    runs = []
    while len(runs) < repeats and sum(run.seconds for run in runs) < patience:
        done = subprocess.run(
            [sys.executable, "-c", watcher, *map(str, command)],
            env=os.environ | {name: str(value) for name, value in environment.items()},
            capture_output=True,
            text=True,
            cwd=cwd,
        )
        if done.returncode:
            raise RuntimeError(done.stderr)
        output, _, last = done.stdout.rstrip().rpartition("\n")
        runs.append(Timed(float(last.split()[0]), output, int(last.split()[1]) / 1024))
    return min(runs, key=lambda run: run.seconds)


def record(job, ours, peer="", theirs=None, check=""):
    times = theirs.seconds / ours.seconds if theirs else 0
    ratio = f"{times:,.{2 if times < 10 else 1 if times < 100 else 0}f}×" if theirs else ""
    LINES.append([job, str(ours), peer, str(theirs or ""), ratio, check])
    print(*LINES[-1], sep=" | ", file=sys.stderr, flush=True)


def agreement(ours, theirs, tolerance=0.01):
    """Both accuracies, flagged if ours is the lower by more than `tolerance`."""
    return f"{ours:.3f} and {theirs:.3f}" + (
        " **(less accurate)**" * bool(ours < theirs - tolerance)
    )
