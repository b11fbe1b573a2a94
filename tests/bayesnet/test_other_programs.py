"""Networks that terazi writes, opened by pyAgrum and, where it is installed, by pgmpy."""

import numpy as np
import pytest

from terazi import bayesnet
from terazi.bayesnet import Network, Node

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")

ENDINGS = ["bif", "bifxml", "net"]
PUBLISHED = [
    "aima-alarm.xml", "alarm.bif", "andes.bif", "asia.bif", "asia.net", "chest-clinic.net",
    "child.bif", "dog-problem.xml", "hailfinder.bif", "hepar2.bif", "insurance.bif",
    "munin1.bif.gz", "pigs.bif.gz", "water.bif.gz", "win95pts.bif",
]  # fmt: skip
AWKWARD = [
    "a b", "a_b", "a/b", "a//b", "/* c", "1st", "1", "-1", "05", "1.5", "1e5", "2e_x", "1-2", "<5",
    ">=7.5", "12+", "(1, 2]", "50%", "a%", "a?", "a-b", "a.b", "a;b", "a|b", "{a}", "it's", '5"',
    "a\\b", "R&D", "ışık", "İĞÜŞÖÇ", "年齢", "性別", "network", "variable", "probability", "table",
    "default", "property", "type", "discrete", "net", "node", "class", "potential", "data",
    "states", "label", "defaulted", "table1", "my_variable", "lymph_node", "a node b", "stable",
    "potential (mV)", "metadata", "no_default", "e", "probability_x", "12345678901234567890",
]  # fmt: skip


def awkward_network(name="network"):
    """Each name is a variable, a state, and a parent before and after another."""
    random, nodes = np.random.default_rng(0), {}
    for place, variable in enumerate(AWKWARD):
        parents = AWKWARD[max(place - 2, 0) : place]
        table = random.dirichlet([1, 1], size=[2] * len(parents))
        nodes[variable] = Node([variable, AWKWARD[place - 1]], table, parents)
    nodes["rare"] = Node(["yes", "no"], [1e-30, 1])
    return Network(nodes, name=name)


def assert_same_in_pyagrum(network, path):
    """Variables and states are matched by place, since their names may be spelled otherwise."""
    gum = pytest.importorskip("pyagrum")
    network.save(path)
    theirs = gum.loadBN(str(path))
    names = list(network.nodes)
    assert theirs.size() == len(names)
    for place, node in enumerate(network.nodes.values()):
        axes = [theirs.variable(names.index(parent)).name() for parent in node.parents]
        table = theirs.cpt(place).reorganize([theirs.variable(place).name(), *axes[::-1]])
        np.testing.assert_allclose(table.toarray(), node.table, atol=1e-6)
    child = next((name for name in names if network.nodes[name].parents), names[-1])
    target = (*network.nodes[child].parents, names[0])[0]
    likeliest = int(np.argmax(list(network.query(child)[child].values())))
    ours = network.query(target, {child: network.nodes[child].states[likeliest]})[target]
    evidence = {names.index(child): likeliest}
    found = gum.getPosterior(theirs, target=names.index(target), evs=evidence)
    assert found.tolist() == pytest.approx(list(ours.values()), abs=1e-5)


@pytest.mark.parametrize("file", PUBLISHED)
def test_published_networks_are_the_same_in_pyagrum(file, shared, tmp_path):
    network = bayesnet.read(shared / "data" / "networks" / file)
    for ending in ENDINGS:
        assert_same_in_pyagrum(network, tmp_path / f"n.{ending}")


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("name", ["network", "2 ağ"])
def test_awkward_names_open_in_pyagrum(name, ending, tmp_path):
    assert_same_in_pyagrum(awkward_network(name), tmp_path / f"n.{ending}")


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_learned_network_opens_in_pyagrum(ending, tmp_path):
    rows = {"rain": ["yes", "no"] * 20, "mm": [(i % 2 - 0.5) * i for i in range(40)]}
    assert_same_in_pyagrum(bayesnet.learn(rows), tmp_path / f"n.{ending}")


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_variable_of_one_state_opens_in_pyagrum_and_comes_back(ending, tmp_path):
    gum, path = pytest.importorskip("pyagrum"), tmp_path / f"n.{ending}"
    nodes = {
        "a": Node(["x", "y"], [0.4, 0.6]),
        "b": Node(["only"], [1, 1], ["a"]),
        "c": Node(["p", "q"], [0.5, 0.5, 0.1, 0.9], ["b", "a"]),
    }
    Network(nodes).save(path)
    theirs, back = gum.loadBN(str(path)), bayesnet.read(path)
    assert gum.getPosterior(theirs, target="a", evs={"c": "p"})[0] == pytest.approx(10 / 13)
    assert back.probability({"a": "x"}, {"c": "p"}) == pytest.approx(10 / 13)
    assert back.nodes["b"].states == ("only",)


@pytest.mark.parametrize("ending", ENDINGS)
def test_awkward_names_come_back(ending, tmp_path):
    network = awkward_network()
    network.save(tmp_path / f"n.{ending}")
    back = bayesnet.read(tmp_path / f"n.{ending}")
    assert (back.name, back.arcs) == (network.name, network.arcs)
    for name, node in network.nodes.items():
        assert back.nodes[name].states == node.states
        assert back.nodes[name].table == pytest.approx(node.table)


@pytest.mark.parametrize("ending", ENDINGS)
def test_awkward_names_open_in_pgmpy(ending, tmp_path):
    readers = pytest.importorskip("pgmpy.readwrite")
    reader = {"bif": readers.BIFReader, "bifxml": readers.XMLBIFReader, "net": readers.NETReader}
    network = awkward_network("my_variables")
    network.save(tmp_path / f"n.{ending}")
    opened = reader[ending](str(tmp_path / f"n.{ending}"))
    model = opened.get_model()
    names = opened.variables if ending == "bifxml" else opened.variable_names
    for name, node in zip(names, network.nodes.values(), strict=True):
        assert np.moveaxis(model.get_cpds(name).values, 0, -1) == pytest.approx(node.table)
