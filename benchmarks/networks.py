"""All posteriors under five fresh observations, beside pyAgrum, each with its engine reused."""

import numpy as np
import pyagrum

from benchmarks.harness import call, path_of, record, scratch
from terazi import bayesnet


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
    ours = call(lambda: [network.query(None, evidence) for evidence in cases])
    theirs = call(lambda: [ask_peer(evidence) for evidence in cases])
    found = [chance for each in ours.result[-1].values() for chance in each.values()]
    gap = np.abs(np.concatenate(theirs.result[-1]) - found).max()
    ours.seconds, theirs.seconds = ours.seconds / queries, theirs.seconds / queries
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
