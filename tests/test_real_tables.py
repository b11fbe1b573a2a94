"""Accuracy on real tables, beside Weka's."""

import pytest

import terazi


def test_german_credit_is_served_at_no_more_than_056_a_customer(tables):
    result = terazi.compare(tables / "credit-g.arff", costs={("bad", "good"): 5}).to_dict()
    scores = {model["name"]: model["score"] for model in result["models"]}
    assert scores["baseline"] == pytest.approx(0.7)
    assert scores[result["verdict"]["recommended"]] <= 0.56


@pytest.mark.parametrize("name", ["adult", "soybean"])
def test_accuracy_is_within_one_and_a_half_points_of_weka(name, tables, reference):
    weka = reference("weka")["tables"][name]
    peers = {"c45": "J48", "nb": "NaiveBayes", "knn:k=5": "IBk-5"}
    result = terazi.compare(tables / weka["file"], models=list(peers)).to_dict()
    scores = {model["name"]: model["score"] for model in result["models"]}
    for model, peer in peers.items():
        assert scores[model] >= weka["cv"][peer]["accuracy"] - 0.015
