import json
from itertools import pairwise

import numpy as np
import pytest

import terazi
from tests.helpers import mixed

pytestmark = pytest.mark.filterwarnings("ignore::terazi.Notice")
SPECS = [
    "genetic:population=8,generations=4",
    "nb:select=genetic,select_population=8,select_generations=4",
]


@pytest.mark.parametrize("spec", SPECS)
def test_each_generation_follows_from_the_one_before(spec):
    frame = mixed(classes=3)
    model = terazi.train(frame, model=spec, all_steps=True)
    found = json.loads(model.explain(format="json"))
    steps = found["steps"][0]  # the chosen learner adds its own working
    populations = steps["populations"]
    assert len(populations) == 5
    for before, after in pairwise(populations):
        fitness = np.nan_to_num(np.array(before["fitness"], float), nan=-np.inf)
        assert after["genomes"][0] == before["genomes"][fitness.argmax()]
        assert [child["mutated"] for child in after["children"]] == after["genomes"][1:]
        for child in after["children"]:
            entrants, parents = np.array(child["tournaments"]) - 1, np.array(child["parents"]) - 1
            assert (fitness[parents] == fitness[entrants].max(axis=1)).all()
            parts = zip(child["crossed"], *(before["genomes"][i] for i in parents), strict=True)
            assert all(part in options for part, *options in parts)
    for population, line in zip(populations, steps["generations"], strict=True):
        usable = [each for each in population["fitness"] if each is not None]
        assert (line["best"], line["mean"]) == pytest.approx((max(usable), np.mean(usable)))
    assert [line["best"] for line in steps["generations"][1:]] == found["fitness"]
    assert (
        model.predict_proba(frame) == terazi.train(frame, model=spec).predict_proba(frame)
    ).all()


def test_the_fittest_genome_s_fitness_is_the_model_s_accuracy_less_its_price():
    frame = mixed()
    model = terazi.train(frame, model=SPECS[0], steps=True)
    (steps,) = json.loads(model.explain(format="json"))["steps"]
    accuracy = np.mean(model.predict(frame) == frame["kind"].to_numpy())
    expected = accuracy - np.count_nonzero(steps["fittest"]) / len(frame)
    assert steps["generations"][-1]["best"] == pytest.approx(expected)


def test_the_fittest_genome_names_the_columns_that_are_kept():
    found = json.loads(terazi.train(mixed(), model=SPECS[1], steps=True).explain(format="json"))
    steps = found["steps"][0]  # the chosen learner adds its own working
    assert (
        np.array(steps["columns"])[np.array(steps["fittest"], bool)].tolist() == found["selected"]
    )


def test_a_long_search_is_cut_short_but_keeps_its_last_generation():
    model = terazi.train(mixed(), model="genetic", steps=True)
    (steps,) = json.loads(model.explain(format="json"))["steps"]
    assert [line["generation"] for line in steps["generations"]] == [*range(19), 100]
    assert len(model.explain().splitlines()) < 160
