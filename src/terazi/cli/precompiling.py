"""Compiling the default line-up's kernels in two processes, since Numba uses one core in each.

Both fill the disk cache. Whatever the second fails to compile is compiled when it is first needed.
"""

import subprocess
import sys

# Two halves that share no kernel, and take about as long to compile.
_TREES = ("c45", "rules", "forest")
_OTHERS = ("boost", "mlp", "additive", "knn", "tan")


def precompile() -> None:
    command = [sys.executable, "-P", "-m", __name__]  # -P: import nothing from the user's folder
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet):
        _use_once(_TREES)


def _use_once(models: tuple[str, ...]) -> None:
    import numpy as np

    import terazi

    first, second, noise = np.random.default_rng(0).normal(size=(3, 200))
    table = {"a": first, "b": second, "class": np.where(first + second > noise, "yes", "no")}
    for model in models:
        terazi.train(table, "class", model=model).predict(table)


if __name__ == "__main__":
    _use_once(_OTHERS)
