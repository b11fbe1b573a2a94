"""How the leaves of a tree became a list of rules. The tree has a trace of its own."""

from collections.abc import Sequence

from terazi.learners.conditions import Condition, merged
from terazi.learners.rules.trace import RulesTrace
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Block
from terazi.messages.equations import decimal, under
from terazi.messages.translation import gettext
from terazi.working.trees.descriptions import tests_of
from terazi.writers.explanation import Explanation
from terazi.writers.rule_syntax import word

MOST_RULES = 8


def working(trace: RulesTrace, extent: Extent) -> Explanation:
    """The rules that were ranked come first, in their order."""
    places = {rule: place for place, rule in enumerate(trace.order.tolist())}
    rules = sorted(range(len(trace.paths)), key=lambda rule: places.get(rule, len(places)))
    blocks: list[Block] = [_introduction(trace)]
    facts = []
    for rule in extent.first(rules, MOST_RULES):
        (before, after), place = trace.limits[rule], places.get(rule)
        path, premise = merged(trace.paths[rule]), merged(trace.premises[rule])
        lines = [gettext("Pessimistic error rate: {rate}").format(rate=decimal(before))]
        if premise != path:
            message = gettext("Shortened, it has {rate}: {rule}")
            lines.append(message.format(rate=decimal(after), rule=_text(trace, rule, premise)))
        blocks.append(under(_text(trace, rule, path), [*lines, _fate(trace, place)]))
        facts.append(
            {
                "conditions": tests_of(path, trace.schema),
                "shortened": tests_of(premise, trace.schema),
                "error_rate": before,
                "shortened_error_rate": after,
                "saved": None if place is None else trace.saved[place],
                "kept": place is not None and trace.kept[place],
            }
        )
    note = gettext("These are the first {shown:,} of the rules from {total:,} leaves.")
    return Explanation([*blocks, *cut_note(note, len(facts), len(rules))], {"rules": facts})


def _introduction(trace: RulesTrace) -> Block:
    message = gettext(
        "A rule loses conditions while the upper limit of its error rate does not rise. The rule"
        " that is surest on the rows still left goes next. A rule stays if it saves more than"
        " penalty={penalty} training errors over the rules after it."
    )
    heading = gettext("Each leaf of the pruned tree becomes a rule.")
    return under(heading, [message.format(penalty=decimal(trace.penalty))])


def _text(trace: RulesTrace, rule: int, premise: Sequence[Condition]) -> str:
    tests = " AND ".join(tests_of(premise, trace.schema))
    return f"IF {tests} THEN {word(trace.schema.classes[trace.labels[rule]])}"


def _fate(trace: RulesTrace, place: int | None) -> str:
    if place is None:
        return gettext("Surer rules leave it too few rows of its class, so it is dropped.")
    message = gettext("Errors saved: {saved}. It is dropped.")
    if trace.kept[place]:
        message = gettext("Errors saved: {saved}. It stays.")
    return message.format(saved=decimal(trace.saved[place]))
