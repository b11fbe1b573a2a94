"""The prunings that weigh a leaf against its subtree: by training errors, by held-out errors, and
by cost and complexity.
"""

import numpy as np

from terazi.learners.tree.trace import AlphaSearch, CutBack, TreeTrace
from terazi.messages.document import Block, Grid, number
from terazi.messages.equations import added, decimal, under
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import sentences
from terazi.working.trees.ancestry import Ancestry
from terazi.working.trees.descriptions import class_counts, node_heading
from terazi.working.trees.room import Room
from terazi.writers.explanation import Explanation


def cutting_back(cut: CutBack, trace: TreeTrace, room: Room) -> Explanation:
    schema = trace.growth.table.schema
    ancestry = Ancestry(cut.tree, schema)
    splits = ancestry.splits_from_below()
    n_cut, leaves = int((cut.n_children[splits] == 0).sum()), _leaves_below(cut, ancestry)
    if cut.kind == "collapse":  # few do, and the real pruning goes over the others
        splits = [node for node in splits if not cut.n_children[node]]
    working = _introduction(cut, trace, room) if splits else Explanation([])
    shown = room.first(splits, room.prunings // 4 if cut.kind == "collapse" else room.prunings)
    blocks, decisions = list(working.blocks), []
    for node in shown:
        tests, below = ancestry.tests(node), cut.achieved[ancestry.children[node]]
        if cut.kind == "cost_complexity":
            as_leaf = _with_price(cut.as_leaf[node], 1, cut.price)
            as_tree = _with_price(below.sum(), leaves[node], cut.price)
        else:
            as_leaf = decimal(cut.as_leaf[node])
            as_tree = f"{added([decimal(n) for n in below], room.terms)} = {decimal(below.sum())}"
        is_kept = bool(cut.n_children[node])
        lines = [
            gettext("As a leaf: {errors}").format(errors=as_leaf),
            gettext("As a subtree: {errors}").format(errors=as_tree),
            gettext("The subtree does better, and stays.")
            if is_kept
            else gettext("The leaf does no worse, so the subtree is cut."),
        ]
        contents = class_counts(cut.counts[node], schema, room.terms)
        blocks.append(under(node_heading(tests, contents), lines))
        decisions.append(
            {
                "conditions": tests,
                "as_leaf": cut.as_leaf[node],
                "as_subtree": below.sum(),
                "decision": "keep" if is_kept else "leaf",
            }
        )
    if cut.kind != "collapse":
        blocks += decisions_note(len(shown), len(splits), n_cut)
    elif len(shown) < n_cut:
        blocks.append(gettext("In all, {count:,} subtrees collapse.").format(count=n_cut))
    return Explanation(blocks, {"kind": cut.kind, **working.facts, "decisions": decisions})


def decisions_note(shown: int, total: int, n_cut: int) -> list[Block]:
    """Nothing if all are shown."""
    if shown == total:
        return []
    message = gettext("These are the first {shown:,} of {total:,} decisions; {cut:,} made a leaf.")
    return [message.format(shown=shown, total=total, cut=n_cut)]


def _leaves_below(cut: CutBack, ancestry: Ancestry) -> dict[int, int]:
    """For each split, the leaves with rows that it has when its turn comes."""
    below: dict[int, int] = {}
    for node in ancestry.splits_from_below():
        below[node] = sum(
            below[child] if cut.n_children[child] else int(cut.counts[child].any())
            for child in ancestry.children[node]
        )
    return below


def _with_price(loss: float, leaves: int, price: float) -> str:
    return f"{decimal(loss - leaves * price)} + {leaves} × {decimal(price)} = {decimal(loss)}"


def _introduction(cut: CutBack, trace: TreeTrace, room: Room) -> Explanation:
    if cut.kind == "collapse":
        message = gettext(
            "Collapsing. A subtree that makes no fewer training errors than a leaf would is cut."
        )
        return Explanation([under(message, [])])
    has_costs = not np.array_equal(trace.costs, 1 - np.eye(len(trace.costs)))
    on_costs = [gettext("Each error counts as its cost.")] if has_costs else []
    if trace.held_out is not None:
        table = trace.growth.table
        heading = gettext("Reduced-error pruning, from the leaves up.")
        message = gettext(
            "Errors are counted on the rows that were kept back: {rows}. Each node's own counts are"
            " still of the rows that it was grown on."
        )
        kept_back = class_counts(table.class_weights(trace.held_out), table.schema, room.terms)
        return Explanation([under(heading, [message.format(rows=kept_back), *on_costs])])
    size = float(cut.counts[0].sum())
    alpha = cut.price / size
    lines = [
        gettext("Cost = training errors + leaves × the price of a leaf"),
        gettext("Price of a leaf = α × rows = {terms} = {result}").format(
            terms=f"{number(alpha, '.5g')} × {decimal(size)}", result=decimal(cut.price)
        ),
    ]
    heading = gettext("Cost-complexity pruning, from the leaves up.")
    pricing = Explanation([under(heading, [*lines, *on_costs])], {"alpha": alpha})
    return pricing + _alphas(trace.alpha_search, room) if trace.alpha_search else pricing


def _alphas(search: AlphaSearch, room: Room) -> Explanation:
    """Of a run of alphas that lose the same, only the greatest could be chosen."""
    changes = np.flatnonzero(np.diff(search.losses, prepend=np.inf))
    shown = np.sort(changes[np.argsort(search.losses[changes], kind="stable")[: room.cuts]])
    tried = [{"alpha": search.alphas[each], "errors": search.losses[each]} for each in shown]
    rows = [
        [
            number(search.alphas[each], ".5g"),
            decimal(search.losses[each]),
            gettext("best") if each == search.best else "",
        ]
        for each in shown
    ]
    how = ngettext(
        "Of {count} values, α is the greatest with the fewest errors on {folds} inner fold.",
        "Of {count} values, α is the greatest with the fewest errors on {folds} inner folds.",
        search.folds,
    ).format(count=len(search.alphas), folds=search.folds)
    which = gettext("These are the best of those at which the errors change.")
    caption = sentences(how, which, gettext("Set alpha to choose it yourself."))
    return Explanation([Grid(["α", gettext("errors"), ""], rows, caption, 0)], {"alphas": tried})
