"""The working at one node: its impurity, each column's gain, and the table that compares them."""

from typing import Any

from terazi.learners.relevance import entropy, gini
from terazi.learners.tree.inspection import Candidate, Inspector, Node
from terazi.learners.tree.trace import Growth
from terazi.learners.tree.workspace import Plan
from terazi.messages.document import Block, Lines
from terazi.messages.equations import under
from terazi.messages.translation import gettext
from terazi.working.trees.columns import ColumnWorking
from terazi.working.trees.descriptions import class_counts, node_heading, tests_of
from terazi.working.trees.impurity import Impurity
from terazi.working.trees.room import Room
from terazi.writers.explanation import Explanation


def formulas(plan: Plan) -> Lines:
    if plan.gini:
        lines = [
            gettext("Gini = 1 − Σ p², where p is each class's share of the rows"),
            gettext("Weighted sum = Σ (a branch's share of the rows) × (its Gini)"),
            gettext("Gain = Gini − weighted sum"),
        ]
    else:
        lines = [
            gettext("Entropy = −Σ p × log₂(p), where p is each class's share of the rows"),
            gettext("Weighted sum = Σ (a branch's share of the rows) × (its entropy)"),
            gettext("Gain = entropy − weighted sum"),
        ]
    if plan.ratio:
        lines += [
            gettext(
                "Split information = −Σ s × log₂(s), where s is each branch's share of the rows"
            ),
            gettext("Gain ratio = gain / split information"),
        ]
    return under(gettext("The formulas. Figures are rounded only as they are printed."), lines)


def on_blanks(growth: Growth) -> list[Block]:
    """Nothing for rows without blanks."""
    table = growth.table
    features = range(len(table.schema.features))
    if not any(table.blanks(feature)[growth.rows].any() for feature in features):
        return []
    message = gettext(
        "A column's gain is worked on the rows that have a value, and multiplied by their share. A"
        " blank row goes down every branch in proportion, so counts can be fractions."
    )
    in_ratio = gettext("In the split information, the blanks are one more branch.")
    return [message, in_ratio] if growth.plan.ratio else [message]


def opening(growth: Growth, node: Node, room: Room, remark: str = "") -> Explanation:
    """The node's counts, and then its impurity or else the `remark`."""
    schema = growth.table.schema
    tests = tests_of(node.path, schema)
    heading = node_heading(tests, class_counts(node.counts, schema, room.terms))
    line = remark or Impurity(growth.plan.gini).worked(node.counts, room.terms)
    facts = {"conditions": tests, "counts": node.counts}
    impurities = {"entropy": entropy(node.counts), "gini": gini(node.counts) * (node.size > 0)}
    return Explanation([under(heading, [line])], facts | impurities)


def ranked(candidates: list[Candidate], plan: Plan, chosen: int | None) -> list[Candidate]:
    """The chosen one, and then the best first."""

    def standing(each: Candidate) -> tuple[bool, bool, bool, float]:
        score = each.gain_ratio if plan.ratio and each.gain else each.gain or 0
        return each.feature != chosen, each.gain is None, each.plain_gain is None, -round(score, 9)

    return sorted(candidates, key=standing)


def worked_columns(
    growth: Growth, inspector: Inspector, node: Node, candidates: list[Candidate], room: Room
) -> Explanation:
    """The first of the `ranked` candidates in full. The facts also have the next ones' figures."""
    blocks: list[Block] = []
    facts = []
    for place, candidate in enumerate(room.first(candidates, room.columns_listed)):
        facts.append(_figures(growth, candidate))
        if place < room.columns_worked and candidate.plain_gain is not None:
            split = inspector.split(node, candidate)
            working = ColumnWorking(growth, node, candidate, split, room).explanation()
            blocks += working.blocks
            facts[-1] |= working.facts
    return Explanation(blocks, {"candidates": facts})


def _figures(growth: Growth, candidate: Candidate) -> dict[str, Any]:
    figures = {
        "column": growth.table.schema.features[candidate.feature].name,
        "uncorrected_gain": candidate.plain_gain,
        "gain": candidate.gain,
    }
    if growth.plan.ratio and candidate.gain is not None:
        figures["split_information"] = candidate.split_information
        figures["gain_ratio"] = candidate.gain_ratio
    return figures


def on_what_is_shown(candidates: list[Candidate], room: Room) -> str:
    """Empty if all the columns that can split are worked."""
    total = sum(each.plain_gain is not None for each in candidates)
    if room.count(total, room.columns_worked) == total:
        return ""
    message = gettext("The working above is for {shown:,} of the {total:,} columns that can split.")
    return message.format(shown=room.columns_worked, total=total)
