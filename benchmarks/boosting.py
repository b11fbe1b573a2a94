"""Boosting beside LightGBM at its default settings: one thread, and the same pandas frame."""

import warnings
from statistics import geometric_mean

import pandas as pd
from lightgbm import LGBMClassifier
from sklearn.metrics import log_loss
from threadpoolctl import threadpool_limits

import terazi
from benchmarks.harness import Timed, call, path_of, record

TABLES = ("adult", "spambase", "letter")
LIGHTGBM_DEFAULTS = {
    "trees": 100,
    "leaves": 31,
    "learning_rate": 0.1,
    "min_leaf": 20,
    "max_bins": 255,
    "l2": 0,
    "row_share": 1,
    "column_share": 1,
    "bags": 1,
}
LOSS_TOLERANCE = 1.02


def thirds(name):
    """Two thirds to train on and a third to test on, each as columns and classes."""
    frame = pd.read_csv(path_of(f"{name}.csv.gz"))
    labels = frame.pop(frame.columns[-1])
    frame.columns = [f"x{i}" for i in range(frame.shape[1])]  # LightGBM refuses some signs
    frame = frame.astype(dict.fromkeys(frame.select_dtypes(exclude="number"), "category"))
    tested = frame.index % 3 == 0
    return (frame[~tested], labels[~tested]), (frame[tested], labels[tested])


def timed_fit(model, train, test):
    """The time to train, and the log loss on the test third."""
    inputs, labels = train
    model.fit(inputs[::10], labels[::10])  # loads the kernels
    timed = call(lambda: model.fit(inputs, labels), patience=6.0)
    return timed, log_loss(test[1], model.predict_proba(test[0]), labels=model.classes_)


def loss_check(ours, theirs):
    flag = " **(higher loss)**" if ours > theirs * LOSS_TOLERANCE else ""
    return f"log loss {ours:.4f} and {theirs:.4f}{flag}"


def run():
    our_times, their_times = [], []
    for name in TABLES:
        parts = thirds(name)
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            ours, our_loss = timed_fit(terazi.BoostClassifier(**LIGHTGBM_DEFAULTS), *parts)
            theirs, their_loss = timed_fit(LGBMClassifier(n_jobs=1, verbose=-1), *parts)
        job = f"100 rounds of boosting, {name}"
        record(job, ours, "LightGBM", theirs, loss_check(our_loss, their_loss))
        our_times.append(ours.seconds)
        their_times.append(theirs.seconds)
    ours, theirs = (Timed(geometric_mean(times), None) for times in (our_times, their_times))
    record("100 rounds of boosting, geometric mean of the three", ours, "LightGBM", theirs)
