import json

import pytest

import terazi
from tests.helpers import mixed

CARS = {
    "body": ["saloon", "estate", "van"],
    "fuel": ["petrol", "diesel", "diesel"],
    "age": [2, 6, 6],
    "price": [900, 500, 300],
}
KNOWLEDGE = {
    "similarities": {
        "body": {
            "taxonomy": {
                "saloon": "car",
                "estate": "car",
                "coupe": "car",
                "car": "any",
                "van": "any",
            }
        },
        "fuel": {"table": {"petrol": {"diesel": 0.4}}},
        "age": {"tolerance": 10},
    },
    "column_weights": {"body": 2},
}


@pytest.mark.kernel
def test_the_whole_cycle():
    def depreciate(problem, case):
        return case.solution - 50 * (problem["age"] - case.problem["age"])

    base = terazi.CaseBase(CARS, adaptations=[depreciate], **KNOWLEDGE)
    problem = {"body": "coupe", "fuel": "petrol", "age": 3}
    found = [case.similarity for case in base.retrieve(problem, 3)]
    assert found == pytest.approx(
        [(4 / 3 + 1 + 0.9) / 4, (4 / 3 + 0.4 + 0.7) / 4, (0.8 + 0.4 + 0.7) / 4]
    )
    proposal = base.reuse(problem)
    assert proposal.solution == 850
    base.retain(base.revise(proposal, 1000))
    base.retain(terazi.Case({"body": "bus", "fuel": "electric", "age": 1}, 5000))
    assert (len(base), base.reuse(problem).solution) == (5, 1000)
    assert base.retrieve({"body": "bus"})[0].solution == 5000
    assert base.model.predict([problem]).tolist() == [1000]


@pytest.mark.kernel
def test_a_condensed_base_is_smaller_and_still_solves_every_case():
    frame = mixed(60, blanks=0)
    base = terazi.CaseBase(frame)
    base.condense()
    assert len(base) < 35
    assert base.model.predict(frame).tolist() == frame["kind"].to_list()


def test_knowledge_comes_from_a_file_and_levels_are_alike_by_their_classes(write):
    file = write("k.json", json.dumps(KNOWLEDGE))
    model = terazi.train(CARS, model=f"cbr:k=1,file={file}")
    assert json.loads(model.explain(format="json"))["column_weights"]["body"] == 0.5
    base = terazi.CaseBase({"colour": list("rrppbb"), "y": list("aaaabb")})
    assert [case.problem["colour"] for case in base.retrieve({"colour": "r"}, 6)] == list("rrppbb")
    with pytest.raises(terazi.InputError, match="its similarity is a tolerance"):
        terazi.CaseBase(CARS, similarities={"age": "equal"})
