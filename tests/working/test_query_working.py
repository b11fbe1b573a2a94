"""The working of a query, against the textbook's figures and against inference."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from terazi import InputError, bayesnet
from terazi.bayesnet import JointTable, Network, Node
from terazi.bayesnet.working import event_working, query_working
from terazi.messages.abridging import Extent
from tests.bayesnet.test_network import joint_of, random_network
from tests.helpers import EXAMPLES


@pytest.fixture
def ask(cli):
    def ask(file, targets, evidence=""):
        command = ["network", "query", EXAMPLES / file, "--steps"]
        command += [f"--target={each}" for each in targets.split()]
        command += [f"--given={each}" for each in evidence.split()]
        text = " ".join(cli(*command).replace("\N{MULTIPLICATION SIGN}", "*").split())
        return text, cli.json(*command)

    return ask


def products(summed):
    return [term["product"] for term in summed["terms"]]


@pytest.mark.parametrize("file", ["joint.csv", "joint.bif"])
def test_the_textbook_s_joint_table(file, ask):
    assert ask(file, "A=true")[1]["p_event"] == pytest.approx(0.6)
    text, facts = ask(file, "A=true B=true", "C=true")
    assert "P(C=true) = 0.2 + 0.05 + 0.1 + 0.15 = 0.5" in text
    assert "= 0.15 / 0.5 = 0.3" in text
    assert facts["p_event"] == pytest.approx(0.3)


def test_the_textbook_s_flu(ask):
    text, facts = ask("flu.bif", "flu=yes", "headache=yes")
    assert "0.975 * 7/78" in text
    assert [each["total"] for each in facts["steps"]] == pytest.approx([1 / 80, 1 / 10])
    assert facts["p_event"] == pytest.approx(1 / 8)


def test_the_textbook_s_network(ask):
    text, _ = ask("abcd.bif", "A=true B=true C=true D=true")
    assert "= 0.4 * 0.3 * 0.1 * 0.95 = 0.0114" in text
    text, facts = ask("abcd.bif", "B=true")
    assert "P(B=true) = 0.594 + 0.12 = 0.714" in text
    assert facts["steps"][0]["variables"] == ["A", "B"]
    text, facts = ask("abcd.bif", "A", "C=true D=true")
    assert products(facts["steps"][1]) == pytest.approx([0.16464, 0.0114])
    assert "0.176 / 0.236 = 0.7459" in text
    assert facts["posteriors"]["A"]["true"] == pytest.approx(0.745938525)


@given(seed=st.integers(0, 999), n_observed=st.integers(0, 3), as_table=st.booleans())
def test_the_terms_sum_to_what_inference_gives(seed, n_observed, as_table):
    network = random_network(seed, 5)
    source = joint_of(network) if as_table else network
    names = np.random.default_rng(seed).permutation(list(network.nodes)).tolist()
    evidence, event = dict.fromkeys(names[:n_observed], "x"), dict.fromkeys(names[-2:], "x")
    sums = query_working(source, None, evidence, Extent(whole=True)).sums
    sums += event_working(source, event, evidence, Extent(whole=True)).sums
    assert len(sums) > 2
    for each in sums:
        total = sum(math.prod(term["factors"]) for term in each["terms"])
        assert total == pytest.approx(network.probability(each["event"]))
        assert total == pytest.approx(each["total"])


def test_a_long_sum_is_cut_short_and_past_the_limit_refused():
    nodes = {"v0": Node("ab", [0.5, 0.5])}
    for n in range(1, 40):
        nodes[f"v{n}"] = Node("ab", [[0.9, 0.1], [0.3, 0.7]], [f"v{n - 1}"])
    network = Network(nodes)
    assert "of its 32 terms" in network.steps("v5")
    assert network.steps({"v5": "a"}, all_steps=True).count("v0=") == 32
    text = network.steps(given={"v39": "a"})
    assert f"{2**38:,} terms" in text
    assert len(text.splitlines()) < 120
    assert max(map(len, text.splitlines())) <= 100
    with pytest.raises(InputError, match="limit of 100,000"):
        network.steps("v39", all_steps=True)


def test_questions_that_need_no_sum():
    network = bayesnet.read(EXAMPLES / "flu.bif")
    assert "is 0" in network.steps({"flu": "no"}, {"flu": "yes"})
    assert "is 1" in network.steps({"flu": "no"}, {"flu": "no"})
    assert "nothing to work out" in network.steps("flu", {"flu": "no"})


def test_a_variable_named_with_an_equals_sign_is_still_a_target(cli, tmp_path):
    Network({"a=b": Node("xy", [0.25, 0.75])}).save(tmp_path / "n.xml")
    facts = cli.json("network", "query", tmp_path / "n.xml", "--target", "a=b")
    assert facts["posteriors"] == {"a=b": {"x": 0.25, "y": 0.75}}


@pytest.mark.parametrize(
    "text",
    [
        "A,B,p\n0,0,0.25\n0,1,0.25\n1,1,0.5\n",
        "A;B;p\r\n0;0;0,250\r\n0;1;0,250\r\n1;1;0,500\r\n1;0;0\r\n",
        "A, B, P(A and B)\n1, 1, 1/2\n0, 0, 25%\n0, 1, %25\n",
        "A,B,p\n0,0,25%\n0,1,25%\n1,1,50%\n",
    ],
)
def test_a_joint_table_as_it_is_typed(text, write):
    table = JointTable.read(write("joint.csv", text))
    assert table.probability({"A": 1}, {"B": 1}) == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("A,p\nx,0.5\nX,0.5\n", "line 3: an earlier row"),
        ("A,p\nx,0.5\ny,1/0\n", "line 3: '1/0' is no probability"),
        ("A,p\nx,0.5\n,0.5\n", "line 3: the state of 'A' is blank"),
        ("A,p\nx,0.5\ny,0.4\n", "these sum to 0.9"),
        ("p\n0.5\n0.5\n", "no joint table"),
    ],
)
def test_a_faulty_joint_table_is_refused(text, problem, write, cli):
    assert problem in cli.error("network", "query", write("joint.csv", text))


def test_a_joint_table_s_independence_comes_from_its_numbers(write, cli):
    table = write("t.csv", "A,B,p\nx,u,0.08\nx,v,0.12\ny,u,0.32\ny,v,0.48\n")
    assert cli.json("network", "independent", table, "A", "B")["independent"]
    assert not cli.json("network", "independent", EXAMPLES / "joint.csv", "A", "B")["independent"]


@pytest.mark.parametrize("option", ["--steps", "--target=A=true"])
def test_an_estimate_has_no_working_and_no_event(option, cli):
    assert "--samples" in cli.error(
        "network", "query", EXAMPLES / "abcd.bif", "--samples=9", option
    )
