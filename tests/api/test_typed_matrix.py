import numpy as np
import pytest
from scipy.stats import binomtest

import terazi

MATRIX = [[150, 40], [60, 250]]


def flat(value, path=""):
    if not isinstance(value, dict | list):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {key: leaf for name, item in items for key, leaf in flat(item, f"{path}.{name}").items()}


@pytest.mark.parametrize("matrix", [MATRIX, [[0, 5], [0, 100]], [[5, 1, 0], [2, 7, 0], [1, 1, 3]]])
@pytest.mark.parametrize(
    "options",
    [{}, {"costs": ["a as a=-1", "a as b=100"]}, {"metric": "f_score:beta=2"}, {"metric": "mcc"}],
    ids=str,
)
def test_a_matrix_gives_what_its_rows_give(matrix, options):
    classes = np.array(list("abc"[: len(matrix)]))
    actual, predicted = (np.repeat(each, np.ravel(matrix)) for each in np.indices(np.shape(matrix)))
    rows = {"actual": classes[actual], "prediction": classes[predicted]}
    typed = terazi.score(matrix=matrix, classes=classes, **options)
    written_out = terazi.score(rows, "actual", **options)
    assert flat(typed.to_dict()) == pytest.approx(flat(written_out.to_dict()))
    assert repr(typed).splitlines()[1:] == repr(written_out).splitlines()[1:]


def test_huge_counts_have_their_own_narrow_interval():
    verdict = terazi.score(matrix=np.array(MATRIX) * 10**9).verdict
    wilson = binomtest(400 * 10**9, 500 * 10**9).proportion_ci(method="wilson")
    assert verdict.interval == pytest.approx(tuple(wilson), abs=1e-11)
    assert verdict.beats_baseline


@pytest.mark.parametrize(
    "typed",
    [
        "150,40;60,250",
        "[[150, 40], [60, 250]]",
        "[150 40; 60 250]",
        "[[150.  40.]\n [ 60. 250.]]",
        " 150\t40\r\n60\t250\r\n",
        "((150, 40), (60, 250))",
        "150, 40; 60, 250;",
    ],
)
def test_a_matrix_is_read_as_people_type_it(cli, typed):
    result = cli.json("score", "--matrix", typed, "--classes", "sick, healthy")
    assert result["predictions"][0]["confusion"] == MATRIX
    assert (result["data"]["classes"], result["data"]["positive"]) == (["sick", "healthy"], "sick")


def test_the_first_class_is_positive_even_if_it_is_the_commoner(cli):
    assert cli.json("score", "--matrix", "250 45; 5 200")["data"]["positive"] == "yes"


def test_costs_come_from_a_file_too(cli, write):
    costs = write("costs.csv", "actual,no,yes\nyes,100,-1\nno,0,1\n")
    result = cli.json("score", "--matrix", "150 40; 60 250", "--cost-file", costs)
    assert result["predictions"][0]["metrics"]["total_cost"] == 3910


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--matrix", "150 40 60 250"], "at least two classes"),
        (["--matrix", "1 2; 3"], "row 2 has 1"),
        (["--matrix", "1,000; 2,000"], "'000' in the matrix is not a count"),
        (["--matrix", "1.000 2; 3 4"], "'1.000' in the matrix is not a count"),
        (["--matrix", "-1 2; 3 4"], "'-1' in the matrix is not a count"),
        (["--matrix", "1,,2; 3,4"], "empty cell"),
        (["--matrix", "0 0; 0 0"], "add up to between 1 and"),
        (["--matrix", "1 2; 3 99999999999999999999"], "add up to between 1 and"),
        (["--matrix", "1 2; 3 4", "--classes", "a,b,c"], "2 different names"),
        (["--matrix", "1 2; 3 4", "--classes", "yes,YES"], "2 different names"),
        (["--matrix", "1 2; 3 4", "rows.csv"], "cannot be combined with DATA"),
        (["--matrix", "1 2; 3 4", "--by", "region"], "cannot be combined with --by"),
        (["--matrix", "1 2; 3 4", "--cost", "yes as no=2*sum"], "each cost must be a number"),
        (["--matrix", "1 2; 3 4", "--metric", "auc"], "which have no AUC"),
        (["--classes", "a,b"], "--matrix, which is missing"),
        (["rows.csv"], "with --target"),
        ([], "or a matrix with --matrix"),
    ],
)
def test_what_cannot_be_read_is_refused(cli, arguments, said):
    assert said in " ".join(cli.error("score", *arguments).split())


@pytest.mark.parametrize("matrix", [[1, 2, 3, 4], 5, ["12", "34"], [[1, None], [2, 0.5]]])
def test_python_refuses_what_is_no_matrix_of_counts(matrix):
    with pytest.raises(terazi.InputError, match="matrix"):
        terazi.score(matrix=matrix)
