"""The `terazi network` commands."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass

from cyclopts import App

import terazi
from terazi.cli.commands import command
from terazi.cli.console import print_either, print_exactly
from terazi.cli.network_query import DistributionArgument, query
from terazi.cli.shared_options import JsonOption, TableOutputOption
from terazi.cli.summaries import SUMMARIES
from terazi.messages.document import Block, Grid
from terazi.messages.translation import N_, gettext, ngettext
from terazi.messages.wording import listing, sentences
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
class LearnCommand(JsonOption, LearnOptions):
    save: str = option(REQUIRED, _NETWORK_TO_WRITE, file="written")


@command
def learn(options: LearnCommand) -> None:
    from terazi.bayesnet.formats.endings import check_ending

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
class IndependentCommand(JsonOption, DistributionArgument):
    first: str = option(REQUIRED, N_("One variable."), argument=True)
    second: str = option(REQUIRED, N_("The other variable."), argument=True)
    given: Sequence[str] = option((), N_("A variable whose state is known."))


@command
def independent(options: IndependentCommand) -> None:
    source, pair = options.read(), (options.first, options.second)
    known = [each.partition("=")[0] for each in options.given]
    separated = source.independent(*pair, known)
    answer = {
        (True, True): gettext("{first} and {second} are independent given {known}."),
        (True, False): gettext("{first} and {second} are independent."),
        (False, True): gettext("{first} and {second} are not independent given {known}."),
        (False, False): gettext("{first} and {second} are not independent."),
    }[separated, bool(known)]
    blocks: list[Block] = [answer.format(first=pair[0], second=pair[1], known=listing(known))]
    if not isinstance(source, terazi.bayesnet.Network):
        print_either({"independent": separated}, blocks, options.as_json)
        return
    blankets = {name: source.markov_blanket(name) for name in pair}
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
