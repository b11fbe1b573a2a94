from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from terazi import InputError, bayesnet
from terazi.bayesnet import JointTable, Network, Node, inference, propagation
from tests.helpers import EXAMPLES

YES_NO = ["true", "false"]


def random_network(seed, size=6):
    random, nodes = np.random.default_rng(seed), {}
    for index in range(size):
        parents = [
            name for name in random.permutation(list(nodes)).tolist() if random.random() < 0.45
        ]
        states = list("xyz")[: random.choice([1, 2, 2, 3])]
        table = random.dirichlet(
            np.ones(len(states)), [len(nodes[name].states) for name in parents]
        )
        nodes[f"v{index}"] = Node(states, table, parents)
    return Network(dict(reversed(nodes.items())))


def enumerated(network):
    nodes = network.nodes
    for states in product(*(range(len(node.states)) for node in nodes.values())):
        at = dict(zip(nodes, states, strict=True))
        yield np.prod(
            [node.table[*(at[p] for p in node.parents), at[name]] for name, node in nodes.items()]
        )


def joint_of(network):
    return JointTable(
        {name: node.states for name, node in network.nodes.items()}, list(enumerated(network))
    )


@pytest.mark.kernel
@pytest.mark.parametrize("route", ["one tree", "a tree a query", "logarithms"])
@given(seed=st.integers(0, 999), observed=st.integers(0, 4))
def test_inference_equals_enumeration(route, seed, observed, monkeypatch):
    if route == "a tree a query":
        monkeypatch.setattr(inference, "MOST_BYTES_KEPT", 0)
    network = random_network(seed)
    joint, drawn = joint_of(network), network.sample(1, seed=seed).row(0, named=True)
    evidence = dict(list(drawn.items())[::2][:observed])
    expected = joint.query(None, evidence)
    if route == "logarithms":  # a certain observation too rare for the kernel
        network = Network(network.nodes | {"rare": Node(YES_NO, [propagation.TINY / 10, 1])})
        evidence |= {"rare": "true"}
    for name, posterior in network.query(list(expected), evidence).items():
        assert posterior == pytest.approx(expected[name])
    plain = {name: state for name, state in evidence.items() if name != "rare"}
    assert network.probability(drawn, evidence) == pytest.approx(joint.probability(drawn, plain))
    likeliest = {
        name: state for name, state in network.most_probable(evidence).items() if name in drawn
    }
    cases = (dict(zip(drawn, states, strict=True)) for states in product(*expected.values()))
    assert joint.probability(likeliest, plain) == pytest.approx(
        max(joint.probability(case, plain) for case in cases)
    )


@given(seed=st.integers(0, 999))
def test_d_separation_and_the_blanket_imply_independence_in_the_joint_table(seed):
    network = random_network(seed, 5)
    joint = joint_of(network)
    for known in ([], ["v1"], ["v2", "v4"]):
        assert not network.independent("v0", "v3", known) or joint.independent("v0", "v3", known)
    blanket = network.markov_blanket("v2")
    assert joint.independent("v2", set(network.nodes) - {"v2", *blanket}, blanket)


def test_the_textbook_s_joint_table_and_bayes_rule():
    table = JointTable(
        dict.fromkeys("ABC", (False, True)), [0.1, 0.2, 0.05, 0.05, 0.3, 0.1, 0.05, 0.15]
    )
    assert table.probability({"A": True}) == pytest.approx(0.6)
    assert table.probability({"A": True, "B": True}, {"C": True}) == pytest.approx(0.3)
    without_flu = (1 / 10 - 1 / 80) / (39 / 40)
    aches = Node(YES_NO, {"true": [0.5, 0.5], "false": [without_flu, 1 - without_flu]}, ["flu"])
    network = Network({"flu": Node(YES_NO, [1 / 40, 39 / 40]), "headache": aches})
    assert network.query("flu", {"headache": "true"})["flu"]["true"] == pytest.approx(1 / 8)


def test_the_textbook_s_network():
    network = bayesnet.read(EXAMPLES / "abcd.bif")
    assert network.probability(dict.fromkeys("ABCD", "true")) == pytest.approx(0.0114, abs=5e-5)
    assert network.query("B")["B"]["true"] == pytest.approx(0.714)
    assert network.query("A", {"C": True, "D": True})["A"]["true"] == pytest.approx(0.745938525)
    for judge in (network, joint_of(network)):
        for pair in ("CD", "AC"):
            assert (judge.independent(*pair, "B"), judge.independent(*pair)) == (True, False)


@pytest.mark.parametrize(
    "likelihoods", [[(0.1, 0.1)] * 400, [(0.9, 0.001)] * 400 + [(0.001, 0.9)] * 400]
)
def test_hundreds_of_observations_do_not_underflow(likelihoods):
    children = {
        f"c{i}": Node(YES_NO, [[a, 1 - a], [b, 1 - b]], ["y"])
        for i, (a, b) in enumerate(likelihoods)
    }
    network = Network({"y": Node(YES_NO, [0.5, 0.5])} | children)
    assert network.query("y", dict.fromkeys(children, "true"))["y"] == pytest.approx(
        {"true": 0.5, "false": 0.5}
    )


def test_impossible_evidence_is_named():
    with pytest.raises(InputError, match="B=1 is impossible"):
        Network({"A": Node([0, 1], [0.5, 0.5]), "B": Node([0, 1], [1, 0])}).query("A", {"B": 1})


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        (
            {"a": Node("xy", np.eye(2), ["b"]), "b": Node("xy", np.eye(2), ["a"])},
            "cycle: a → b → a",
        ),
        ({"a": Node("xy", [0.5, 0.49])}, "sum to 0.99"),
        ({"a": Node("xy", [1, 0]), "b": Node("xy", {"x": [1, 0]}, ["a"])}, "no row for a=y"),
        ({"a": Node("xy", [1, 0], ["z"])}, "no variable 'z'"),
    ],
)
def test_a_wrong_network_is_refused(nodes, message):
    with pytest.raises(InputError, match=message):
        Network(nodes)


def test_a_dense_network_is_refused_and_can_be_estimated():
    nodes = {f"r{i}": Node(YES_NO, [0.5, 0.5]) for i in range(45)}
    for i, j in product(range(45), repeat=2):
        if i < j:
            nodes[f"c{i}_{j}"] = Node(YES_NO, [0.51, 0.49] + [0.5] * 6, [f"r{i}", f"r{j}"])
    network, evidence = Network(nodes), {name: "true" for name in nodes if name[0] == "c"}
    with pytest.raises(InputError, match="likelihood weighting"):
        network.query("r0", evidence)
    assert 0.55 < network.estimate("r0", evidence, samples=3000).posteriors["r0"]["true"] < 0.7


def test_likelihood_weighting_is_as_wrong_as_it_says():
    network, evidence = bayesnet.read(EXAMPLES / "abcd.bif"), {"C": "false", "D": "false"}
    runs = [network.estimate("A", evidence, samples=2000, seed=seed) for seed in range(60)]
    misses = [
        run.posteriors["A"]["true"] - network.query("A", evidence)["A"]["true"] for run in runs
    ]
    assert np.sqrt(np.mean(np.square(misses))) == pytest.approx(
        runs[0].errors["A"]["true"], rel=0.3
    )


def test_every_reference_query(shared, reference):
    for name, entry in reference("networks")["networks"].items():
        network = bayesnet.read(shared / "data" / "networks" / name)
        assert (len(network.nodes), len(network.arcs)) == (entry["nodes"], entry["arcs"])
        for case in entry["queries"]:
            assert network.probability(case["evidence"]) == pytest.approx(
                case["p_evidence"], rel=1e-6
            )
            for variable, posterior in network.query(case["posteriors"], case["evidence"]).items():
                assert posterior == pytest.approx(case["posteriors"][variable], abs=1e-6), name
