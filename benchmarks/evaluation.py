"""Scores and resampling, beside scikit-learn."""

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.naive_bayes import GaussianNB

import terazi
from benchmarks.harness import agreement, call, record
from terazi import metrics


def auc(random):
    actual = random.integers(2, size=10**7)
    scores = random.normal(size=len(actual)) + actual
    ours = call(lambda: metrics.roc_auc(actual, scores, positive=1))
    theirs = call(lambda: roc_auc_score(actual, scores))
    record(
        "AUC of 10 million scores",
        ours,
        "scikit-learn",
        theirs,
        agreement(ours.result, theirs.result),
    )


def leave_one_out(random):
    labels = random.integers(2, size=5000)
    numbers = random.normal(size=(5000, 6)) + 0.5 * labels[:, None]
    columns = {f"x{index}": line for index, line in enumerate(numbers.T)} | {"y": labels}
    ours = call(lambda: terazi.compare(columns, models=["nb"], resampling="loo").to_dict())
    theirs = call(
        lambda: cross_val_score(GaussianNB(), numbers, labels, cv=LeaveOneOut(), n_jobs=-1)
    )
    check = agreement(ours.result["models"][0]["score"], theirs.result.mean())
    record("Leave-one-out naive Bayes, 5,000 rows", ours, "scikit-learn", theirs, check)


def bootstrap(random):
    actual = random.integers(2, size=50_000)
    predicted = np.where(random.random(len(actual)) < 0.8, actual, 1 - actual)

    def by_hand():
        samples = (random.integers(len(actual), size=len(actual)) for _ in range(2000))
        return np.quantile([f1_score(actual[s], predicted[s]) for s in samples], [0.025, 0.975])

    ours = call(lambda: metrics.bootstrap_interval(actual, predicted, "f1", positive=1))
    theirs = call(by_hand)
    check = f"ends within {np.abs(theirs.result - ours.result).max():.4f}"
    record("2,000-round bootstrap of F1, 50,000 rows", ours, "scikit-learn", theirs, check)


def run():
    for benchmark in (auc, leave_one_out, bootstrap):
        benchmark(np.random.default_rng(0))


if __name__ == "__main__":
    run()
