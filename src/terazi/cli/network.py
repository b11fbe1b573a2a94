"""The `terazi network` commands."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from cyclopts import App

import terazi
from terazi.cli.commands import JsonOption, TableOutputOption, command
from terazi.cli.console import print_either, print_exactly
from terazi.cli.summaries import SUMMARIES
from terazi.messages.document import Block, Grid, figure
from terazi.messages.errors import InputError
from terazi.messages.names import fold
from terazi.messages.translation import N_, gettext, ngettext
from terazi.messages.wording import listing, quote, sentences
from terazi.options.declaration import REQUIRED, Options, option
from terazi.options.networks import LearnOptions
from terazi.options.resampling import SeedOption

_NETWORK_TO_WRITE = N_("The file to write: .bif, .xml, .xmlbif, .bifxml or .net.")


@dataclass(frozen=True)
class NetworkArgument(Options):
    net: str = option(
        REQUIRED, N_("A network: .bif, .xml, .xmlbif or .net."), argument=True, file="read"
    )


@dataclass(frozen=True, kw_only=True)
class QueryCommand(JsonOption, SeedOption, NetworkArgument):
    target: Sequence[str] = option((), N_("A variable to ask about. By default all."))
    given: Sequence[str] = option((), N_("Evidence, as VARIABLE=STATE."))
    most_probable: bool = option(
        False, N_("Also give the likeliest state of all variables together.")
    )
    samples: int | None = option(
        None, N_("Estimate by likelihood weighting, for a network too large for exact inference.")
    )


@command
def query(options: QueryCommand) -> None:
    network, evidence = terazi.bayesnet.read(options.net), _evidence(options.given)
    targets = options.target or None
    if options.samples is None:
        facts: dict[str, Any] = {"posteriors": network.query(targets, evidence)}
        facts["p_evidence"] = network.probability(evidence)
    else:
        estimate = network.estimate(targets, evidence, samples=options.samples, seed=options.seed)
        facts = asdict(estimate)
    blocks: list[Block] = [_posteriors_grid(facts["posteriors"], facts.get("errors"))]
    if evidence:
        message = gettext("The evidence has the probability {probability:.4g}.")
        blocks.append(message.format(probability=facts["p_evidence"]))
    if options.samples:
        message = gettext("The samples are worth {count:,.0f} independent ones.")
        blocks.append(message.format(count=facts["effective_samples"]))
    if options.most_probable:
        facts["most_probable"] = states = network.most_probable(evidence)
        caption = gettext("The most probable explanation, at {probability:.4g}:").format(
            probability=network.probability(states, evidence)
        )
        header = [gettext("variable"), gettext("state")]
        blocks.append(Grid(header, list(states.items()), caption, labels=2))
    print_either(facts, blocks, options.as_json)


def _evidence(given: Sequence[str]) -> dict[str, str]:
    evidence: dict[str, tuple[str, str]] = {}
    for each in given:
        name, equals, state = (part.strip() for part in each.partition("="))
        if not equals:
            message = gettext("Write evidence as VARIABLE=STATE, not {text}.")
            raise InputError(message.format(text=quote(each)))
        if evidence.setdefault(fold(name), (name, state))[1] != state:
            message = gettext("{variable} is given two different states.")
            raise InputError(message.format(variable=quote(name)))
    return dict(evidence.values())


def _posteriors_grid(
    posteriors: Mapping[str, Mapping[str, float]], errors: Mapping[str, Mapping[str, float]] | None
) -> Grid:
    rows = [
        [name if not place else "", state, figure(probability, 4)]
        + ([figure(errors[name][state], 4)] if errors else [])
        for name, by_state in posteriors.items()
        for place, (state, probability) in enumerate(by_state.items())
    ]
    header = [gettext("variable"), gettext("state"), gettext("probability")]
    return Grid(header + ([gettext("standard error")] if errors else []), rows, labels=2)


@dataclass(frozen=True, kw_only=True)
class LearnCommand(JsonOption, LearnOptions):
    save: str = option(REQUIRED, _NETWORK_TO_WRITE, file="written")


@command
def learn(options: LearnCommand) -> None:
    from terazi.bayesnet.files import check_ending

    check_ending(options.save)
    network = terazi.bayesnet.learn(**options.keywords(LearnOptions))
    network.save(options.save)
    rows = [[name, ", ".join(node.parents)] for name, node in network.nodes.items()]
    n_variables, n_arcs = len(rows), len(network.arcs)
    caption = sentences(
        ngettext(
            "A network of {count:,} variable is saved as {file}.",
            "A network of {count:,} variables is saved as {file}.",
            n_variables,
        ).format(count=n_variables, file=options.save),
        ngettext("It has {count:,} arc.", "It has {count:,} arcs.", n_arcs).format(count=n_arcs),
    )
    grid = Grid([gettext("variable"), gettext("parents")], rows, caption, labels=2)
    print_either({"variables": list(network.nodes), "arcs": network.arcs}, [grid], options.as_json)


@dataclass(frozen=True)
class ConvertCommand(NetworkArgument):
    output: str = option(REQUIRED, _NETWORK_TO_WRITE, argument=True, file="written")


@command
def convert(options: ConvertCommand) -> None:
    terazi.bayesnet.read(options.net).save(options.output)


@dataclass(frozen=True)
class IndependentCommand(JsonOption, NetworkArgument):
    first: str = option(REQUIRED, N_("One variable."), argument=True)
    second: str = option(REQUIRED, N_("The other variable."), argument=True)
    given: Sequence[str] = option((), N_("A variable whose state is known."))


@command
def independent(options: IndependentCommand) -> None:
    network, pair = terazi.bayesnet.read(options.net), (options.first, options.second)
    known = [each.partition("=")[0] for each in options.given]
    separated = network.independent(*pair, known)
    answer = {
        (True, True): gettext("{first} and {second} are independent given {known}."),
        (True, False): gettext("{first} and {second} are independent."),
        (False, True): gettext("{first} and {second} are not independent given {known}."),
        (False, False): gettext("{first} and {second} are not independent."),
    }[separated, bool(known)]
    blocks: list[Block] = [answer.format(first=pair[0], second=pair[1], known=listing(known))]
    blankets = {name: network.markov_blanket(name) for name in pair}
    for name, blanket in blankets.items():
        if blanket:
            message = gettext("The Markov blanket of {variable} is {others}.")
        else:
            message = gettext("The Markov blanket of {variable} is empty.")
        blocks.append(message.format(variable=name, others=listing(blanket)))
    print_either({"independent": separated, "markov_blankets": blankets}, blocks, options.as_json)


@dataclass(frozen=True, kw_only=True)
class SampleCommand(TableOutputOption, SeedOption, NetworkArgument):
    rows: int = option(1000, N_("The number of rows. By default 1,000."))


@command
def sample(options: SampleCommand) -> None:
    from terazi.data.output.csv_files import write_csv
    from terazi.data.output.style import Style
    from terazi.data.output.tables import save_table

    frame = terazi.bayesnet.read(options.net).sample(options.rows, seed=options.seed)
    if options.output:
        save_table([frame], options.output)
    else:
        write_csv([frame], sys.stdout.buffer, Style())


@dataclass(frozen=True, kw_only=True)
class DrawCommand(NetworkArgument):
    output: str | None = option(
        None,
        N_("The picture to write: .svg, .png or .pdf. Without it, DOT is printed."),
        file="written",
    )


@command
def draw(options: DrawCommand) -> None:
    from terazi.drawing.dot import as_dot

    network = terazi.bayesnet.read(options.net)
    if options.output:
        network.draw(options.output)
    else:
        print_exactly(as_dot(network._diagram()))


network = App(name="network", help=SUMMARIES["network"])
_SUBCOMMANDS = {
    query: N_("Give posterior probabilities."),
    learn: N_("Learn a network from a table."),
    convert: N_("Write a network in another format."),
    independent: N_("Say whether two variables are independent, by d-separation."),
    sample: N_("Draw rows from a network, as CSV."),
    draw: N_("Draw a network."),
}
for order, (subcommand, summary) in enumerate(_SUBCOMMANDS.items()):
    network.command(subcommand, help=summary, sort_key=order)
