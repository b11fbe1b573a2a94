"""C4.5's pessimistic pruning, decision by decision."""

from terazi.data.schema import Schema
from terazi.learners.tree.error_based_pruning import (
    KEPT,
    MADE_LEAF,
    RAISED,
    SMALLER_TREE_WINS_WITHIN,
    WAS_LEAF,
)
from terazi.learners.tree.trace import ErrorBased, Settlement
from terazi.messages.document import Block, Lines, number
from terazi.messages.equations import added, decimal, fraction, under
from terazi.messages.translation import gettext, ngettext
from terazi.working.trees.ancestry import Ancestry
from terazi.working.trees.cutting_back import decisions_note
from terazi.working.trees.descriptions import node_heading
from terazi.working.trees.room import Room
from terazi.writers.explanation import Explanation

DECISIONS = {MADE_LEAF: "leaf", KEPT: "keep", RAISED: "raise"}


def error_based(pruning: ErrorBased, schema: Schema, room: Room) -> Explanation:
    outcomes = [each.outcome for each in pruning.log if each.outcome != WAS_LEAF]
    blocks: list[Block] = [_introduction(pruning)] if outcomes else []
    ancestry, decisions = Ancestry(pruning.tree, schema), list[dict[str, object]]()
    latest: dict[int, Settlement] = {}
    shown = room.count(len(outcomes), room.prunings)
    for settled in pruning.log:
        latest[settled.node] = settled
        if settled.outcome == WAS_LEAF:
            continue
        if len(decisions) == shown:
            break
        tests = ancestry.tests(settled.node)
        children = [latest[child] for child in ancestry.children[settled.node]]
        can_rise = latest[settled.largest].outcome == KEPT
        branch = ancestry.tests(settled.largest)[-1] if can_rise else None
        blocks.append(_decision(settled, tests, children, branch, room))
        decisions.append(
            {
                "conditions": tests,
                "rows": settled.size,
                "wrong": settled.wrong,
                "as_leaf": settled.as_leaf,
                "as_subtree": settled.as_tree,
                "as_largest_branch": settled.as_branch if can_rise else None,
                "decision": DECISIONS[settled.outcome],
            }
        )
        if settled.outcome == RAISED:
            ancestry.raise_branch(settled.node, settled.largest)
    blocks += decisions_note(len(decisions), len(outcomes), outcomes.count(MADE_LEAF))
    if len(decisions) < len(outcomes) and (raised := outcomes.count(RAISED)):
        message = ngettext(
            "{count:,} branch was raised.", "{count:,} branches were raised.", raised
        )
        blocks.append(message.format(count=raised))
    facts = {"kind": "pessimistic", "confidence": pruning.confidence, "decisions": decisions}
    return Explanation(blocks, facts)


def _introduction(pruning: ErrorBased) -> Lines:
    lines = [
        gettext(
            "A leaf with E of its N rows wrong is charged N × U(E/N) errors. U is the upper limit"
            " of its error rate at the confidence {confidence:g}."
        ).format(confidence=pruning.confidence),
        f"U(0/N) = 1 − {number(pruning.confidence)}^(1/N)",
        "U(E/N) = (f + z²/2N + z × √(f × (1 − f)/N + z²/4N²)) / (1 + z²/N)",
        gettext(
            "Here f = (E + {half})/N and z = {z}. Between no error and one, U is interpolated."
        ).format(half=0.5, z=decimal(pruning.z)),
        gettext("The smaller tree wins unless it is charged over {margin} errors more.").format(
            margin=SMALLER_TREE_WINS_WITHIN
        ),
    ]
    return under(gettext("Pessimistic pruning, from the leaves up."), lines)


def _decision(
    node: Settlement, tests: list[str], children: list[Settlement], branch: str | None, room: Room
) -> Lines:
    """`branch` is the test of the largest child, if that could be raised."""
    filled = [child for child in children if child.size > 0]
    charged = [decimal(each.as_tree if each.outcome == KEPT else each.as_leaf) for each in filled]
    terms = [
        errors if each.outcome == KEPT else _charge(each)
        for each, errors in zip(filled, charged, strict=True)
    ]
    limit = f"{decimal(node.size)} × {decimal(node.as_leaf / node.size if node.size else 0)}"
    sums = dict.fromkeys(added(each, room.terms) for each in (terms, charged) if each)
    lines = [
        gettext("As a leaf: {errors}").format(
            errors=f"{_charge(node)} = {limit} = {decimal(node.as_leaf)}"
        ),
        gettext("As a subtree: {errors}").format(errors=" = ".join([*sums, decimal(node.as_tree)])),
    ]
    if branch is not None:
        message = gettext("With all its rows sent down its largest branch, {test}: {errors}")
        lines.append(message.format(test=branch, errors=decimal(node.as_branch)))
    verdicts = {
        MADE_LEAF: gettext("The leaf wins, so the subtree is cut."),
        KEPT: gettext("The subtree does better, and stays."),
        RAISED: gettext("That branch is raised into the node's place, and pruned again."),
    }
    contents = gettext("{wrong} wrong of {rows}").format(
        wrong=decimal(node.wrong), rows=decimal(node.size)
    )
    return under(node_heading(tests, contents), [*lines, verdicts[node.outcome]])


def _charge(leaf: Settlement) -> str:
    return f"{decimal(leaf.size)} × U({fraction(leaf.wrong, leaf.size)})"
