"""All posteriors under five fresh observations, beside pyAgrum, each with its engine reused.

The two take turns, query by query, so that each finds the processor's caches cold.
"""

import time

import numpy as np
import pyagrum

from benchmarks.harness import Timed, path_of, record, scratch
from terazi import bayesnet


def in_turns(askers, cases):
    """For each asker, its mean time for a case and its last answer."""
    seconds, answers = [0.0] * len(askers), [None] * len(askers)
    for case in cases:
        for turn, ask in enumerate(askers):
            start = time.perf_counter()
            answers[turn] = ask(case)
            seconds[turn] += time.perf_counter() - start
    return [Timed(each / len(cases), answer) for each, answer in zip(seconds, answers, strict=True)]


def against_pyagrum(name, queries):
    network = bayesnet.read(path_of("").parent / "networks" / name)
    random = np.random.default_rng(0)
    network.save(scratch("peer.bifxml"))
    peer = pyagrum.loadBN(str(scratch("peer.bifxml")))
    engine, names = pyagrum.LazyPropagation(peer), list(network.nodes)
    cases = [
        {name: row[name] for name in random.choice(names, 5, replace=False).tolist()}
        for row in network.sample(queries).iter_rows(named=True)
    ]

    def ask_peer(evidence):
        engine.setEvidence(evidence)
        engine.makeInference()
        return [engine.posterior(name).tolist() for name in names]

    network.query(), ask_peer({})
    askers = [lambda evidence: network.query(given=evidence), ask_peer]
    passes = [in_turns(askers, cases) for _ in range(5)]
    ours, theirs = (min(own, key=lambda run: run.seconds) for own in zip(*passes, strict=True))
    found = [chance for each in ours.result.values() for chance in each.values()]
    gap = np.abs(np.concatenate(theirs.result) - found).max()
    record(
        f"All posteriors, {name.partition('.')[0]}", ours, "pyAgrum", theirs, f"within {gap:.0e}"
    )


def run():
    for name, queries in {
        "alarm.bif": 200,
        "hepar2.bif": 50,
        "andes.bif": 10,
        "pigs.bif.gz": 5,
    }.items():
        against_pyagrum(name, queries)


if __name__ == "__main__":
    run()
