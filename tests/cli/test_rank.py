import terazi
from tests.helpers import mixed


def test_a_model_that_always_wins_is_ranked_first(cli, write):
    files = [write(f"t{i}.csv", mixed(150, i, 4, 0).write_csv()) for i in range(6)]
    options = ["--model", "c45:max_depth=1", "--model", "nb", "--resampling", "cv:3"]
    result = cli.json("rank", *files, *options)
    assert result["models"][0] == {"name": "nb", "mean_rank": 1}
    assert (result["friedman"]["chi_square"], result["verdict"]["tied"]) == (6, [])
    assert "every other model is shown to be worse" in cli("rank", *files, *options)
    assert "two tables or more" in cli.error("rank", files[0])


def test_a_model_that_cannot_use_one_of_the_tables_is_not_ranked():
    texts = [f"{word} item number {n}" for n, word in enumerate(["fine", "poor"] * 20)]
    tables = [mixed(40), {"note": texts, "kind": ["a", "b"] * 20}]
    result = terazi.rank(tables, resampling="cv:2").to_dict()
    assert {model["name"] for model in result["models"]} == {
        "nb",
        "logistic",
        "mlp",
        "forest",
        "additive",
        "boost",
        "ensemble",
    }
    assert "model-failed" not in {each["code"] for each in result["warnings"]}
