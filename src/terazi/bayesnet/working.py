"""The working of a query: the sums for each probability, and the division by P(evidence)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from terazi.bayesnet.sums import Factorisation, Sum
from terazi.bayesnet.variables import Given, Names
from terazi.bayesnet.written_sums import SumWriter, WrittenSum, known_variables
from terazi.compute.arrays import MISSING, Ints
from terazi.messages.abridging import Extent, cut_note, ended
from terazi.messages.document import Block, Lines
from terazi.messages.equations import added, decimal_from_log, equation, significant
from terazi.messages.text import PlainText, as_text
from terazi.messages.translation import gettext

STATES_SHOWN = 4
LINES_BEFORE_LAST_TARGET = 50


class Distribution(Protocol):
    """A network or a joint table."""

    def _factorisation(self) -> Factorisation: ...

    def probability(self, event: Mapping[str, Any], given: Given = None) -> float: ...

    def query(
        self, targets: Names | None = None, given: Given = None
    ) -> dict[str, dict[str, float]]: ...


@dataclass
class Working:
    """`sums` has the figures of each sum that the `blocks` show, for JSON."""

    blocks: list[Block] = field(default_factory=list)
    sums: list[dict[str, Any]] = field(default_factory=list)

    def add(self, written: WrittenSum) -> WrittenSum:
        self.blocks.append(Lines(written.lines))
        self.sums.append(written.facts)
        return written

    def extend(self, other: "Working") -> None:
        self.blocks += other.blocks
        self.sums += other.sums

    @property
    def n_lines(self) -> int:
        return sum(len(each.lines) + 1 if isinstance(each, Lines) else 1 for each in self.blocks)


def steps_text(
    source: Distribution, targets: Names | Given, given: Given, all_steps: bool
) -> PlainText:
    if isinstance(targets, Mapping):
        working = event_working(source, targets, given, Extent(all_steps))
    else:
        working = query_working(source, targets, given, Extent(all_steps))
    return PlainText(as_text(working.blocks))


def event_working(
    source: Distribution, event: Mapping[str, Any], given: Given, extent: Extent
) -> Working:
    """For P(event | given)."""
    answer, joint = source.probability(event, given), source._factorisation()
    writer, variables = SumWriter(joint, extent), joint.variables
    evidence, both = variables.evidence(given), variables.both(event, given)
    if both is None:
        return Working([gettext("The event contradicts the evidence, so its probability is 0.")])
    observed = known_variables(evidence)
    asked = [each for each in known_variables(both) if evidence[each] == MISSING]
    if not asked:
        return Working([gettext("The event adds nothing to the evidence: its probability is 1.")])
    parts = [(joint.sum_for(both), [*asked, *observed])]
    parts += [(joint.sum_for(evidence), observed)] if observed else []
    writer.check_length(summed for summed, _ in parts)
    working, written = Working(), []
    for summed, order in parts:
        working.blocks.append(writer.introduction(summed))
        written.append(working.add(writer.write(summed, order)))
        working.blocks += writer.cut_notes(summed)
    if observed:
        top, bottom = written
        division = equation(writer.name(asked, observed, both), f"{top.name} / {bottom.name}")
        division += equation(f"= {top.total} / {bottom.total}", significant(answer), indent=6)
        working.blocks += [gettext("Divide by the probability of the evidence:"), Lines(division)]
    return working


def query_working(
    source: Distribution, targets: Names | None, given: Given, extent: Extent
) -> Working:
    """For each target's posterior."""
    posteriors, joint = source.query(targets, given), source._factorisation()
    writer, variables = SumWriter(joint, extent), joint.variables
    evidence = variables.evidence(given)
    unknown = [each for each in variables.numbers(posteriors) if evidence[each] == MISSING]
    if not unknown:
        return Working([gettext("Every target is given, so there is nothing to work out.")])
    writer.check_length(
        summed for each in unknown for summed in sums_by_state(joint, each, evidence)
    )
    working = Working()
    for n_shown, target in enumerate(unknown):
        if working.n_lines > LINES_BEFORE_LAST_TARGET and not extent.whole:
            message = gettext(
                "This is the working for {shown:,} of {total:,} variables. Choose another with"
                " --target."
            )
            working.blocks.append(message.format(shown=n_shown, total=len(unknown)))
            break
        posterior = list(posteriors[variables.names[target]].values())
        states = extent.first(range(len(posterior)), STATES_SHOWN)
        working.extend(posterior_working(writer, target, evidence, posterior, states))
    return working


def sums_by_state(joint: Factorisation, target: int, evidence: Ints) -> list[Sum]:
    sums = []
    for state in range(len(joint.variables.states[target])):
        known = evidence.copy()
        known[target] = state
        sums.append(joint.sum_for(known))
    return sums


def posterior_working(
    writer: SumWriter,
    target: int,
    evidence: Ints,
    posterior: Sequence[float],
    states: Sequence[int],
) -> Working:
    """Of one variable, for those of its `states` that are to be shown."""
    sums, observed = sums_by_state(writer.joint, target, evidence), known_variables(evidence)
    working = Working([writer.introduction(sums[0])])
    written = [working.add(writer.write(sums[state], [target, *observed])) for state in states]
    working.blocks += writer.cut_notes(sums[0])
    sentence = gettext("These are {shown:,} of the variable's {total:,} states.")
    working.blocks += cut_note(sentence, len(states), len(sums))
    if not observed:
        return working
    name = writer.name(observed, [], evidence)
    total = decimal_from_log(writer.joint.log_probability(evidence))
    addends = ended([each.total for each in written], len(sums))
    lines = equation(name, added(addends), total)
    for state, each in zip(states, written, strict=True):
        conditional = writer.name([target], observed, sums[state].known)
        lines += equation(conditional, f"{each.total} / {total}", significant(posterior[state]))
    sentence = gettext("These add up to the probability of the evidence. Divide each by it:")
    working.blocks += [sentence, Lines(lines)]
    return working
