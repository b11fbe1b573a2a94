import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from terazi import InputError, Notice, bayesnet
from terazi.bayesnet import Network, Node
from tests.bayesnet.test_network import random_network
from tests.helpers import damaged

BIF = """network n { property x = "y;z"; }
variable P { type discrete [ 2 ] { lo, hi }; } // a comment
variable C { type discrete [ 2 ] { on, off }; }
probability ( P ) { table 0.5, 0.5; }
probability ( C | P ) {
  (hi) .9, .1;
  (lo) .2, .8;
}"""
XML = """<BIF VERSION="0.3"><NETWORK>
<VARIABLE><NAME>P</NAME><OUTCOME>lo</OUTCOME><OUTCOME>hi</OUTCOME></VARIABLE>
<VARIABLE><NAME>C</NAME><OUTCOME>on</OUTCOME><OUTCOME>off</OUTCOME></VARIABLE>
<DEFINITION><FOR>P</FOR><TABLE>.5 .5</TABLE></DEFINITION>
<DEFINITION><FOR>C</FOR><GIVEN>P</GIVEN><TABLE>.7 .3 .1 .9</TABLE></DEFINITION>
</NETWORK></BIF>"""
NET = """net { node_size = (80 40); }
node P { states = ("lo" "hi"); }
node C { label = "50%"; states = ("on" "off"); }
potential (P) { data = (.5 .5); }
potential (C | P) { data = ((.7 .3) % lo
  (.1 .9)); }"""
FILES = {"n.bif": BIF, "n.xml": XML, "n.net": NET}


@pytest.mark.parametrize(("name", "expected"), [("n.bif", 0.9), ("n.xml", 0.1), ("n.net", 0.1)])
def test_rows_belong_to_the_right_parent_states(name, expected, write):
    assert bayesnet.read(write(name, FILES[name])).probability(
        {"C": "on"}, {"P": "hi"}
    ) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("n.bif", ".2, .8", ".2, .7", "line 7: .* for P=lo .* sum to 0.9"),
        ("n.bif", "(lo)", "(low)", "line 7: .*no state 'low'"),
        ("n.bif", "0.5, 0.5;", "0.5, 0.5", "line 4: '}' is out of place"),
        ("n.xml", "<GIVEN>P", "<GIVEN>Q", "line 5: .*no variable 'Q'"),
        ("n.xml", "</FOR><TABLE>", "<TABLE>", "line 4: the XML is not valid: mismatched tag"),
        ("n.xml", "<BIF ", '<!DOCTYPE b [<!ENTITY e "x">]><BIF ', "entities are not supported"),
        ("n.net", "(.5 .5)", "(.5 half)", "line 4: 'half' is not a number"),
    ],
)
def test_a_fault_is_named_by_its_line(name, old, new, message, write):
    with pytest.raises(InputError, match=message):
        bayesnet.read(write(name, FILES[name].replace(old, new)))


@pytest.mark.parametrize("name", FILES)
@given(data=st.data())
def test_a_damaged_file_gives_a_network_or_an_input_error(name, data, write):
    with contextlib.suppress(InputError):
        assert bayesnet.read(write(name, data.draw(damaged(FILES[name])))).query()


@pytest.mark.filterwarnings("ignore::terazi.Notice")
@pytest.mark.parametrize("ending", ["bif", "xml", "net"])
def test_what_is_written_reads_back(ending, tmp_path):
    odd = Node(["(1, 2]", "<5 & Çağrı", "a//b", "table"], [0.25] * 4)
    network = Network(random_network(3).nodes | {"an odd; name": odd})
    network.save(tmp_path / f"n.{ending}")
    for name, node in bayesnet.read(tmp_path / f"n.{ending}").nodes.items():
        assert (node.states, node.parents) == (
            network.nodes[name].states,
            network.nodes[name].parents,
        )
        assert node.table == pytest.approx(network.nodes[name].table)


def test_a_hugin_class_is_a_network(write):
    text = NET.replace("net { node_size = (80 40); }", "class garden { inputs = ();") + "} % end"
    network = bayesnet.read(write("n.net", text))
    assert network.name == "garden"
    assert network.probability({"P": "lo"}, {"C": "on"}) == pytest.approx(7 / 8)


def test_changed_names_are_told_and_stay_apart(tmp_path):
    network = Network({"Yaş grubu": Node(["a b", "a_b", "<5"], [0.2, 0.3, 0.5])})
    with pytest.warns(Notice, match="changed-names.*'Yaş grubu' as 'Yas_grubu'"):
        network.save(tmp_path / "n.bif")
    assert "{ a_b_2, a_b, lt_5 }" in (tmp_path / "n.bif").read_text(encoding="utf-8")
