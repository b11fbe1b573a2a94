"""The main job, whole process against whole process, on the same folds and cores."""

import json
import sys
from pathlib import Path

import numpy as np

from benchmarks.harness import (
    TERAZI,
    agreement,
    fold_numbers,
    path_of,
    process,
    record,
    scratch,
    table_of,
)
from terazi.data.resampling.schemes import resample

PEERS = {"c45": "tree", "nb": "nb", "knn:k=5": "knn", "mlp:hidden=32": "mlp"}


def against_the_script(name, specs):
    np.save(scratch("folds.npy"), fold_numbers(resample(table_of(name), "cv:10", 0).splits))
    models = [part for spec in specs for part in ("--model", spec)]
    command = [*TERAZI, "compare", path_of(name), "--resampling", "cv:10", "--json", *models]
    process(*command, repeats=1)  # fills the kernel cache
    ours = process(*command)
    script = Path(__file__).with_name("sklearn_script.py")
    peers = [PEERS[spec] for spec in specs]
    theirs = process(sys.executable, script, path_of(name), *peers, FOLDS=scratch("folds.npy"))
    scores = {model["name"]: model["score"] for model in json.loads(ours.result)["models"]}
    their_scores = json.loads(theirs.result)
    check = "; ".join(f"{PEERS[s]} {agreement(scores[s], their_scores[PEERS[s]])}" for s in specs)
    job = f"10-fold {', '.join(peers)} on {name.partition('.')[0]}"
    record(job, ours, "scikit-learn script", theirs, check)


def run():
    against_the_script("adult.csv.gz", list(PEERS))
    against_the_script("letter.csv.gz", list(PEERS))


if __name__ == "__main__":
    run()
