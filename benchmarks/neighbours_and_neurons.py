"""k-NN beside three peers, and the network beside MLPClassifier."""

import warnings
from functools import partial

import faiss
import numpy as np
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearnex import neighbors as intelex
from threadpoolctl import threadpool_limits

from benchmarks.harness import agreement, call, fold_numbers, record, table_of
from benchmarks.tables import accuracy, fit, train_and_test
from terazi.data.resampling.schemes import resample
from terazi.evaluation.job import Job, Rounds
from terazi.evaluation.rounds import Task, attempt
from terazi.evaluation.stages import stages_of
from terazi.evaluation.workers import Workers
from terazi.learners.contract import Context
from terazi.learners.neighbors.index import Index
from terazi.learners.specs import learner_for
from terazi.metrics.policy import DecisionPolicy


def one_hot(table, scaler):
    pairs = zip(table.codes, table.schema.level_counts, strict=True)
    flags = [codes[:, None] == np.arange(-1, count) for codes, count in pairs]
    return np.hstack([scaler.transform(table.numbers.T), *flags]).astype(np.float32)


def ten_fold_knn(name):
    table = table_of(f"{name}.csv.gz")
    job = Job(
        table,
        resample(table, "cv:10", 0),
        {"": learner_for("knn:k=5")},
        Context(DecisionPolicy.zero_one(table.n_classes)),
    )
    tasks = [Task("", stage, ()) for stage in stages_of(job)]
    ours = call(lambda: Rounds.joined(Workers().run(attempt, job, tasks)).held_out)
    inputs = one_hot(table, StandardScaler().fit(table.numbers.T))
    folds = PredefinedSplit(fold_numbers(job.resampling.splits))
    # scikit-learn is quickest with a fold on each core; intelex threads each search itself.
    for peer, model, jobs in (
        ("scikit-learn", KNeighborsClassifier(5), -1),
        ("scikit-learn-intelex", intelex.KNeighborsClassifier(5), 1),
    ):
        pipeline = make_pipeline(MinMaxScaler(), model)
        scores = partial(cross_val_score, pipeline, inputs, table.labels, cv=folds, n_jobs=jobs)
        theirs = call(scores, patience=10)
        check = agreement(np.mean(ours.result.actual == ours.result.decided), theirs.result.mean())
        record(f"10-fold 5-NN, {name}", ours, peer, theirs, check)


def wide_search():
    points, queries = np.split(np.random.default_rng(0).normal(size=(110_000, 64)), [100_000])

    def own():
        return np.concatenate(
            [
                each.points[each.bounds[:-1]]
                for each in Index(points, np.full(64, np.inf), squared=True).search(queries, 5)
            ]
        )

    def peer():
        index = faiss.IndexFlatL2(64)
        index.add(points.astype(np.float32))
        return index.search(queries.astype(np.float32), 5)[1][:, 0]

    for threads in (1, 2):
        with threadpool_limits(threads):
            ours, theirs = call(own, patience=4), call(peer, patience=4)
        check = f"{np.mean(ours.result == theirs.result):.2%} the same"
        record(f"Exact 5-NN, 100,000 × 64, {threads} thread(s)", ours, "faiss", theirs, check)


def network(name):
    train, test = train_and_test(table_of(f"{name}.csv.gz"))
    scaler = StandardScaler().fit(train.numbers.T)
    inputs = one_hot(train, scaler)
    peer = MLPClassifier(
        (32,),
        batch_size=200,
        max_iter=20,
        n_iter_no_change=99,
        learning_rate_init=0.005,
        random_state=0,
    )
    spec = "mlp:hidden=32,batch_size=200,epochs=20,early_stopping=no,weight_decay=0"
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        own = [accuracy(fit(spec, train, seed), test) for seed in range(5)]
        fits = (peer.set_params(random_state=seed).fit(inputs, train.labels) for seed in range(5))
        others = [each.score(one_hot(test, scaler), test.labels) for each in fits]
        ours, theirs = call(lambda: fit(spec, train)), call(lambda: peer.fit(inputs, train.labels))
    check = agreement(np.mean(own), np.mean(others)) + ", over 5 seeds"
    record(f"32-unit network, 20 epochs, one thread, {name}", ours, "MLPClassifier", theirs, check)


def run():
    for name in ("adult", "letter"):
        ten_fold_knn(name)
        network(name)
    wide_search()


if __name__ == "__main__":
    run()
