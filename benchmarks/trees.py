"""One tree and a forest on one thread, beside three peers that are given ordinal codes."""

import sys
from dataclasses import replace

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from benchmarks.harness import Timed, agreement, call, process, record, table_of
from benchmarks.tables import accuracy, fit, matrix, synthetic, train_and_test

FULL_TREE = "cart:criterion=gain,min_leaf=2,pruning=none,smoothing=0"


def peer_tree():
    return DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2, random_state=0)


def against(job, spec, peer, train, test, peer_name="scikit-learn"):
    fit(spec, train.take(train.all_rows[:500]))  # loads the kernels
    ours = call(lambda: fit(spec, replace(train)))  # a copy, so that ranking the columns is timed
    inputs = matrix(train).astype(np.float32)
    theirs = call(lambda: peer.fit(inputs, train.labels))
    check = agreement(accuracy(ours.result, test), peer.score(matrix(test), test.labels))
    return [job, ours, peer_name, theirs, check]


def ydf_tree(job, ours, train, test):
    import ydf

    learner = ydf.CartLearner(
        label="y", max_depth=-1, min_examples=2, validation_ratio=0.0, num_threads=1
    )
    columns = {f"x{i}": line for i, line in enumerate(matrix(train).T.astype(np.float32))}
    theirs = call(lambda: learner.train(columns | {"y": train.labels}, verbose=0))
    unseen = {f"x{i}": line for i, line in enumerate(matrix(test).T.astype(np.float32))}
    right = theirs.result.predict_class(unseen).astype(int) == test.labels
    record(job, ours, "ydf", theirs, agreement(accuracy(ours.result, test), right.mean()))


def million():
    line = against(
        "Full tree, 1M × 20", FULL_TREE, peer_tree(), *train_and_test(synthetic(1_100_000), 1 / 11)
    )
    memory = process(sys.executable, "-m", "benchmarks.trees", "memory", repeats=1).megabytes
    line[1] = Timed(line[1].seconds, None, memory)
    record(*line)


def run():
    from sklearnex import ensemble  # not at the top, where it would count in the memory measured

    forests = {
        "scikit-learn": RandomForestClassifier,
        "scikit-learn-intelex": ensemble.RandomForestClassifier,
    }
    for name in ("adult", "letter"):
        parts = train_and_test(table_of(f"{name}.csv.gz"))
        line = against(f"Full tree, {name}", FULL_TREE, peer_tree(), *parts)
        record(*line)
        ydf_tree(*line[:2], *parts)
        for peer_name, forest in forests.items():
            peer = forest(random_state=0, n_jobs=1)
            record(*against(f"100-tree forest, {name}", "forest", peer, *parts, peer_name))
    million()


if __name__ == "__main__":
    if sys.argv[1:] == ["memory"]:
        fit(FULL_TREE, synthetic(1_000_000))
    else:
        run()
