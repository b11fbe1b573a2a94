"""Mean accuracy over the reference tables of 100 rows or more, beside Weka's and scikit-learn's.

scikit-learn's models run on the same folds as ours. Weka's figures are stored, from other folds.
Run it with OMP_NUM_THREADS=1, since the folds already fill the cores.
"""

import json
import sys
import warnings

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import terazi
from benchmarks.harness import path_of, shared

PEERS = {
    "scikit-learn's forest": RandomForestClassifier(),
    "scikit-learn's logistic": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
    "scikit-learn's gradient boosting": HistGradientBoostingClassifier(),
}
DEFAULT = "the default comparison's expected score"
PAIRS = [
    ("c45:smoothing=0", "J48"),
    ("rules", "J48"),
    ("genetic", "J48"),
    ("nb", "NaiveBayes"),
    ("tan", "TAN"),
    ("knn", "IBk-5"),
    ("cbr", "IBk-5"),
    ("mlp", "MLP"),
    ("mlp", "scikit-learn's logistic"),
    ("logistic", "scikit-learn's logistic"),
    ("forest", "scikit-learn's forest"),
    (DEFAULT, "scikit-learn's gradient boosting"),
]


def scores_on(entry):
    path, scheme = path_of(entry["file"]), "cv:10x3" if entry["rows"] < 500 else "cv:10"
    # Named models run every round. The default comparison stops those that fall behind.
    models = {spec: spec for spec, _ in PAIRS if spec != DEFAULT}
    if len(entry["classes"]) > 2:
        del models["genetic"]
    named = terazi.compare(path, models=models | PEERS, resampling=scheme)
    scores = dict(named.scores.select("name", "score").rows())
    scores[DEFAULT] = terazi.compare(path, resampling=scheme).verdict.expected_score
    print(entry["file"], {name: round(x, 4) for name, x in scores.items()}, file=sys.stderr)
    return scores | {name: cv["accuracy"] for name, cv in entry["cv"].items()}


def main():
    warnings.simplefilter("ignore")
    entries = json.loads(shared("reference", "weka.json").read_text())["tables"].values()
    tables = [scores_on(entry) for entry in entries if entry["rows"] >= 100]
    print("| terazi | accuracy | peer | accuracy | tables |", "| --- " * 5 + "|", sep="\n")
    for ours, theirs in PAIRS:
        both = [(each[ours], each[theirs]) for each in tables if ours in each and theirs in each]
        first, second = np.mean(both, axis=0)
        print(f"| {ours} | {first:.2%} | {theirs} | {second:.2%} | {len(both)} |")


if __name__ == "__main__":
    main()
