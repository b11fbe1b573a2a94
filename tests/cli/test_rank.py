from tests.helpers import mixed


def test_a_model_that_always_wins_is_ranked_first(cli, write):
    files = [write(f"t{i}.csv", mixed(150, i, 4, 0).write_csv()) for i in range(6)]
    options = ["--model", "c45:max_depth=1", "--model", "nb", "--resampling", "cv:3"]
    result = cli.json("rank", *files, *options)
    assert result["models"][0] == {"name": "nb", "mean_rank": 1}
    assert (result["friedman"]["chi_square"], result["verdict"]["tied"]) == (6, [])
    assert "every other model is shown to be worse" in cli("rank", *files, *options)
    assert "two tables or more" in cli.error("rank", files[0])
