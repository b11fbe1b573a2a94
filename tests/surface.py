"""The public surface, a fact a line. `python -m tests.surface` adds new ones to surface.txt."""

import contextlib
import dataclasses
import inspect
import io
import json
import re
import tempfile
from pathlib import Path

import polars as pl

import terazi
from terazi.cli.application import app, run
from terazi.learners.catalog import NAMES
from terazi.metrics.catalog import METRICS
from tests.helpers import EXAMPLES, SPECS, mixed

PINNED = Path(__file__).with_name("surface.txt")
ESTIMATOR_MEMBERS = ("fit", "predict", "predict_proba", "feature_importances_")
MADE_BY_TERAZI = {"Comparison", "Description", "Model", "Ranking", "Scores"}


def public_objects():
    for module in (terazi, terazi.metrics, terazi.bayesnet):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path, value
            if inspect.isclass(value):
                yield from ((f"{path}.{each}", getattr(value, each)) for each in members(value))


def members(kind):
    if hasattr(kind, "get_params"):
        return [name for name in ESTIMATOR_MEMBERS if hasattr(kind, name)]
    own = (each for each in kind.__mro__ if each.__module__.startswith("terazi"))
    fields = fields_of(kind)
    return sorted({n for each in own for n in vars(each) if n[0] != "_" and n not in fields})


def fields_of(kind):
    return (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )


def python_lines():
    for path, value in public_objects():
        yield path
        if callable(value) and value.__name__ not in {*MADE_BY_TERAZI, "InputError"}:
            given = inspect.signature(value).parameters.values()
            for place, each in enumerate(each for each in given if each.name != "self"):
                position = f"{place}: " if each.kind == each.POSITIONAL_OR_KEYWORD else ""
                yield f"{path}({position}{each.replace(annotation=each.empty)})"


def command_lines(command=app, path="terazi"):
    for name in (each for each in command if not each.startswith("-")):
        yield from command_lines(command[name], f"{path} {name}")
    if command.default_command:
        arguments = command.assemble_argument_collection(default_parameter=app.default_parameter)
        yield from (f"{path} {name}" for each in arguments if each.show for name in each.names)


def keys(value, path):
    """The tables here name everything in capitals, so other keys are terazi's own."""
    if isinstance(value, dict):
        for key, item in value.items():
            own = re.fullmatch("[a-z][a-z0-9_]*", key) and not path.endswith(
                (".scores", ".members")
            )
            inner = f"{path}.{key if own else '*'}"
            yield inner
            if key != "member_models":  # whichever members won, with the keys of their own kinds
                yield from keys(item, inner)
    elif isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")


def printed_keys(label, *arguments):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        assert run([*map(str, arguments), "--json"]) == 0
    return keys(json.loads(out.getvalue()), f"json {label}: ")


def json_lines(folder):
    table, model, net = folder / "T.csv", folder / "model", folder / "net.bif"
    frame = mixed(60).with_columns(note=pl.Series(f"WORD {n % 7} OF {n}" for n in range(60)))
    text = frame.select("note", *frame.columns[:-1]).write_csv().upper()
    table.write_text(text)
    net.write_text((EXAMPLES / "abcd.bif").read_text().replace("true", "T").replace("false", "F"))
    few = ["--resampling", "cv:2", "--model", "nb", "--model", "knn:k=1/3"]
    extras = ["--cost", "A as B=2", "--learning-curves", "--importance"]
    extras += ["--model", "logistic", "--model", "ensemble"]
    yield from printed_keys("compare", "compare", table, *few, *extras)
    policy = ["--cost", "A as B=2*COUNT", "--refer", 1, "--prior", "A=0.2"]
    yield from printed_keys("compare", "compare", table, *few[:4], *policy)
    yield from printed_keys("explain nb", "train", table, "--model", "nb", *policy, "--save", model)
    yield from printed_keys("explain nb --row", "explain", model, table, "--row", 1)
    limited = ["--top", "20%", "--by", "SHAPE", "--cost", "A as B=2"]
    yield from printed_keys("compare", "compare", table, *few, *limited)
    yield from printed_keys("describe", "describe", table)
    weighted = folder / "W.csv"
    weighted.write_text("X,N,Y\nA,9,YES\nA,2,NO\nB,3,YES\nB,8,NO\n")
    yield from printed_keys("describe", "describe", weighted, "--weight", "N")
    yield from printed_keys("rank", "rank", table, table, *few)
    judged = ["--predicted", "KIND", "--score", "SIZE", "--score", "NOISE"]
    yield from printed_keys("score", "score", table, "--target", "KIND", *judged)
    for spec in SPECS:
        label = f"explain {spec}"
        yield from printed_keys(label, "train", table, "--model", spec, "--save", model)
        yield from printed_keys(f"{label} --row", "explain", model, table, "--row", 1, "--steps")
        if spec == "id3":
            yield from printed_keys(f"{label} --steps", "explain", model, table, "--steps")
    yield from printed_keys("explain --importance", "explain", model, table, "--importance")
    terazi.compare(table, models=["logistic"], resampling="cv:2").pick("logistic").save(model)
    yield from printed_keys("explain --change", "explain", model, table, "--row", 1, "--change")
    renamed = folder / "N.csv"
    renamed.write_text(text.replace("RED", "PINK", 1))
    yield from printed_keys("check", "check", model, renamed, "--by", "SHAPE")
    for name, *arguments in [
        ("query", net, "--most-probable"),
        ("query", net, "--samples", 10),
        ("independent", net, "A", "B"),
        ("learn", table, "--save", folder / "learned.xml"),
    ]:
        yield from printed_keys(f"network {name}", "network", name, *arguments)


def surface():
    with tempfile.TemporaryDirectory() as folder:
        found = {*python_lines(), *command_lines(), *json_lines(Path(folder))}
    return found | {f"model {name}" for name in NAMES} | {f"metric {name}" for name in METRICS}


if __name__ == "__main__":
    lines = surface() | set(PINNED.read_text().splitlines())
    PINNED.write_text("".join(f"{line}\n" for line in sorted(lines)))
