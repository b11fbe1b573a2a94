import pytest

from tests.helpers import EXAMPLES

NET = EXAMPLES / "abcd.bif"


def test_a_network_s_life(cli, tmp_path):
    cli("network", "sample", NET, "--rows", 5000, "--output", tmp_path / "rows.csv")
    assert (
        len(
            cli.json("network", "learn", tmp_path / "rows.csv", "--save", tmp_path / "n.bif")[
                "arcs"
            ]
        )
        == 3
    )
    cli("network", "convert", tmp_path / "n.bif", tmp_path / "n.xml")
    found = cli.json("network", "query", tmp_path / "n.xml", "--given", "B=true")
    assert found["p_evidence"] == pytest.approx(0.714, abs=0.02)
    assert list(found["posteriors"]) == list("ABCD")
    assert cli.json("network", "independent", NET, "C", "D", "--given", "B")["independent"]
    assert "standard error" in cli("network", "query", NET, "--samples", 100, "--most-probable")
    cli("network", "draw", NET, "--output", tmp_path / "n.svg")
    assert ">D</text>" in (tmp_path / "n.svg").read_text()
    assert "no state 'maybe'" in cli.error("network", "query", NET, "--given", "B=maybe")
