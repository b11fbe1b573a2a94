"""The `terazi network` commands."""

import sys
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import asdict
from typing import Annotated, Any, Literal

from cyclopts import App, Parameter

import terazi
from terazi.cli.console import print_either
from terazi.cli.options import Data, File, Flag, Json, Whole
from terazi.io.files import check_outputs, replacing
from terazi.messages.document import Block, Grid, figure
from terazi.messages.errors import InputError
from terazi.messages.names import fold
from terazi.messages.wording import counted, listing, quote
from terazi.options.reading import FileOptions

network = App(name="network", help="Query, learn, convert, sample and draw Bayesian networks.")
Net = Annotated[str, Parameter(help="A network: .bif, .xml, .xmlbif or .net.")]


def _evidence(given: Sequence[str]) -> dict[str, str]:
    evidence: dict[str, tuple[str, str]] = {}
    for each in given:
        name, equals, state = (part.strip() for part in each.partition("="))
        if not equals:
            raise InputError(f"Write evidence as VARIABLE=STATE, not {quote(each)}.")
        if evidence.setdefault(fold(name), (name, state))[1] != state:
            raise InputError(f"{quote(name)} is given two different states.")
    return dict(evidence.values())


@network.command(sort_key=0)
def query(
    net: Net,
    /,
    *,
    target: Sequence[str] = (),
    given: Sequence[str] = (),
    most_probable: Flag = False,
    samples: Whole | None = None,
    seed: Whole = 0,
    as_json: Json = False,
) -> None:
    """Give posterior probabilities.

    Parameters
    ----------
    target
        A variable to ask about. Repeatable; by default all.
    given
        Evidence, as VARIABLE=STATE. Repeatable.
    most_probable
        Also give the likeliest state of all variables together.
    samples
        Estimate by likelihood weighting, for a network too large for exact inference.
    seed
        The seed of the samples.
    """
    model, evidence = terazi.bayesnet.read(net), _evidence(given)
    if samples is None:
        facts: dict[str, Any] = {"posteriors": model.query(target or None, evidence)}
        facts["p_evidence"] = model.probability(evidence)
    else:
        facts = asdict(model.estimate(target or None, evidence, samples=samples, seed=seed))
    rows = [
        [name if not place else "", state, figure(chance, 4)]
        + ([figure(facts["errors"][name][state], 4)] if samples else [])
        for name, chances in facts["posteriors"].items()
        for place, (state, chance) in enumerate(chances.items())
    ]
    header = ["variable", "state", "probability", *(["standard error"] if samples else [])]
    blocks: list[Block] = [Grid(header, rows, labels=2)]
    if evidence:
        blocks.append(f"The evidence has the probability {facts['p_evidence']:.4g}.")
    if samples:
        blocks.append(f"The samples are worth {facts['effective_samples']:,.0f} independent ones.")
    if most_probable:
        facts["most_probable"] = states = model.most_probable(evidence)
        caption = f"The most probable explanation, at {model.probability(states, evidence):.4g}:"
        blocks.append(Grid(["variable", "state"], list(states.items()), caption, labels=2))
    print_either(facts, blocks, as_json)


@network.command(sort_key=1)
def learn(
    data: Data,
    /,
    *,
    save: str,
    structure: str | None = None,
    criterion: Literal["bic", "bdeu"] = "bic",
    max_parents: Whole = 4,
    required: Sequence[str] = (),
    forbidden: Sequence[str] = (),
    smoothing: float = 1.0,
    bins: Whole = 4,
    ignore: Sequence[str] = (),
    reading: File = FileOptions(),
    as_json: Json = False,
) -> None:
    """Learn a network from a table.

    Parameters
    ----------
    data
        The table.
    save
        The file to write: .bif, .xml or .xmlbif.
    structure
        A network whose arcs to keep, so that only its tables are learned.
    criterion
        What the search maximises. By default bic.
    max_parents
        By default 4.
    required
        An arc that must be there, as "PARENT->CHILD". Repeatable.
    forbidden
        An arc that must not be there. Repeatable.
    smoothing
        Added to every count. By default 1.
    bins
        The bands that a numeric column is cut into. By default 4.
    ignore
        A column to leave out. Repeatable.
    """
    from terazi.bayesnet.files import check_ending

    check_outputs([save], [data, structure])
    check_ending(save)
    model = terazi.bayesnet.learn(
        data,
        structure=structure,
        criterion=criterion,
        max_parents=max_parents,
        required=required,
        forbidden=forbidden,
        smoothing=smoothing,
        bins=bins,
        ignore=ignore,
        **asdict(reading),
    )
    model.save(save)
    rows = [[name, ", ".join(node.parents)] for name, node in model.nodes.items()]
    caption = (
        f"Saved as {save}: {counted(len(rows), 'variable')} and {counted(len(model.arcs), 'arc')}."
    )
    facts = {"variables": list(model.nodes), "arcs": model.arcs}
    print_either(facts, [Grid(["variable", "parents"], rows, caption, labels=2)], as_json)


@network.command(sort_key=2)
def convert(net: Net, output: str, /) -> None:
    """Write a network in another format.

    Parameters
    ----------
    output
        The file to write: .bif, .xml or .xmlbif.
    """
    check_outputs([output], [net])
    terazi.bayesnet.read(net).save(output)


@network.command(sort_key=3)
def independent(
    net: Net, first: str, second: str, /, *, given: Sequence[str] = (), as_json: Json = False
) -> None:
    """Say whether two variables are independent, by d-separation.

    Parameters
    ----------
    given
        A variable whose state is known. Repeatable.
    """
    model, known = terazi.bayesnet.read(net), [each.partition("=")[0] for each in given]
    found = model.independent(first, second, known)
    said = f"{first} and {second} are {'' if found else 'not '}independent"
    blankets = {name: model.markov_blanket(name) for name in (first, second)}
    blocks: list[Block] = [said + (f" given {listing(known)}." if known else ".")]
    blocks += [
        f"The Markov blanket of {name} is {listing(its) or 'empty'}."
        for name, its in blankets.items()
    ]
    print_either({"independent": found, "markov_blankets": blankets}, blocks, as_json)


@network.command(sort_key=4)
def sample(net: Net, /, *, rows: Whole = 1000, seed: Whole = 0, output: str | None = None) -> None:
    """Draw rows from a network, as CSV.

    Parameters
    ----------
    rows
        By default 1,000.
    output
        The file to write, instead of standard output.
    """
    from terazi.data.csv_output import csv_bytes

    check_outputs([output], [net])
    frame = terazi.bayesnet.read(net).sample(rows, seed=seed)
    with replacing(output) if output else nullcontext(sys.stdout.buffer) as stream:
        stream.write(csv_bytes(list(frame.to_dict().items())))


@network.command(sort_key=5)
def draw(net: Net, /, *, output: str | None = None) -> None:
    """Draw a network.

    Parameters
    ----------
    output
        The picture to write: .svg, .png or .pdf. Without it, DOT is printed.
    """
    from terazi.drawing.dot import as_dot

    check_outputs([output], [net])
    model = terazi.bayesnet.read(net)
    if output:
        model.draw(output)
    else:
        print(as_dot(model._diagram()))
