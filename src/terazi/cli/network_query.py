"""`terazi network query`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import terazi
from terazi.cli.commands import command
from terazi.cli.console import print_either
from terazi.cli.shared_options import JsonOption
from terazi.io.files import extension
from terazi.messages.abridging import Extent
from terazi.messages.document import Block, Grid, figure, number
from terazi.messages.errors import InputError
from terazi.messages.names import find, fold
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import quote
from terazi.options import checks
from terazi.options.declaration import REQUIRED, Options, option
from terazi.options.resampling import SeedOption
from terazi.options.steps import StepsOptions

if TYPE_CHECKING:
    from terazi.bayesnet import JointTable, Network

JOINT_TABLE_ENDINGS = ("csv", "tsv", "xlsx")


@dataclass(frozen=True)
class DistributionArgument(Options):
    net: str = option(
        REQUIRED,
        N_("A network: .bif, .xml, .xmlbif or .net. Or a joint table: .csv, .tsv or .xlsx."),
        argument=True,
        file="read",
    )

    @property
    def is_joint_table(self) -> bool:
        return extension(self.net) in JOINT_TABLE_ENDINGS

    def read(self) -> "Network | JointTable":
        if self.is_joint_table:
            return terazi.bayesnet.JointTable.read(self.net)
        return terazi.bayesnet.read(self.net)


@dataclass(frozen=True, kw_only=True)
class QueryCommand(JsonOption, StepsOptions, SeedOption, DistributionArgument):
    target: Sequence[str] = option(
        (),
        N_(
            "A variable to ask about. By default all. Those written as VARIABLE=STATE are one"
            " event, and get their joint probability."
        ),
    )
    given: Sequence[str] = option((), N_("Evidence, as VARIABLE=STATE."))
    most_probable: bool = option(
        False, N_("Also give the likeliest state of all variables together.")
    )
    samples: int | None = option(
        None, N_("Estimate by likelihood weighting, for a network too large for exact inference.")
    )


@dataclass(frozen=True)
class Question:
    """`targets` are the variables whose posteriors are shown, and None means all."""

    targets: list[str] | None
    event: dict[str, str]
    evidence: dict[str, str]

    @classmethod
    def of(cls, options: QueryCommand, names: Sequence[str]) -> "Question":
        # A variable's own name may hold an equals sign.
        stated = [each for each in options.target if "=" in each and find(each, names) is None]
        targets = [each for each in options.target if each not in stated]
        return cls(targets if options.target else None, _states(stated), _states(options.given))


@command
def query(options: QueryCommand) -> None:
    source = options.read()
    question = Question.of(options, source._variables.names)
    _check(options, question)
    event, evidence = question.event, question.evidence
    network = source if isinstance(source, terazi.bayesnet.Network) else None
    if network and options.samples is not None:
        facts = asdict(
            network.estimate(question.targets, evidence, samples=options.samples, seed=options.seed)
        )
    else:
        facts = {"posteriors": source.query(question.targets, evidence)}
        facts["p_evidence"] = source.probability(evidence)
    blocks: list[Block] = []
    if options.working:
        blocks, facts["steps"] = _working(source, question, options.working)
    if facts["posteriors"]:
        blocks.append(_posteriors_grid(facts["posteriors"], facts.get("errors")))
    if event:
        facts["p_event"] = source.probability(event, evidence)
        sides = " | ".join(_listed(states) for states in (event, evidence) if states)
        blocks.append(f"P({sides}) = {number(facts['p_event'], '.4g')}")
    if evidence:
        message = gettext("The evidence has the probability {probability:.4g}.")
        blocks.append(message.format(probability=facts["p_evidence"]))
    if options.samples:
        message = gettext("The samples are worth {count:,.0f} independent ones.")
        blocks.append(message.format(count=facts["effective_samples"]))
    if network and options.most_probable:
        facts["most_probable"] = states = network.most_probable(evidence)
        caption = gettext("The most probable explanation, at {probability:.4g}:").format(
            probability=network.probability(states, evidence)
        )
        header = [gettext("variable"), gettext("state")]
        blocks.append(Grid(header, list(states.items()), caption, labels=2))
    print_either(facts, blocks, options.as_json)


def _check(options: QueryCommand, question: Question) -> None:
    is_sampled = options.samples is not None
    if options.is_joint_table and (is_sampled or options.most_probable):
        raise InputError(gettext("--samples and --most-probable need a network, not a table."))
    if is_sampled and options.working:
        checks.refuse_together("--samples", "--steps", gettext("An estimate has no working."))
    if is_sampled and question.event:
        raise InputError(gettext("With --samples, a target is a variable without a state."))


def _working(
    source: "Network | JointTable", question: Question, extent: Extent
) -> tuple[list[Block], list[dict[str, Any]]]:
    from terazi.bayesnet.working import Working, event_working, query_working

    working = Working()
    if question.targets != []:
        working.extend(query_working(source, question.targets, question.evidence, extent))
    if question.event:
        working.extend(event_working(source, question.event, question.evidence, extent))
    return working.blocks, working.sums


def _states(typed: Sequence[str]) -> dict[str, str]:
    states: dict[str, tuple[str, str]] = {}
    for each in typed:
        name, equals, state = (part.strip() for part in each.partition("="))
        if not equals:
            message = gettext("Write evidence as VARIABLE=STATE, not {text}.")
            raise InputError(message.format(text=quote(each)))
        if states.setdefault(fold(name), (name, state))[1] != state:
            message = gettext("{variable} is given two different states.")
            raise InputError(message.format(variable=quote(name)))
    return dict(states.values())


def _listed(states: Mapping[str, str]) -> str:
    return ", ".join(f"{name}={state}" for name, state in states.items())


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
