"""Growing a tree node by node: which column won and why, or why the node is a leaf."""

import numpy as np

from terazi.compute.arrays import Floats
from terazi.learners.tree.inspection import Candidate, Inspector, Node, Search
from terazi.learners.tree.paths import branch_conditions
from terazi.learners.tree.splitter import AVERAGE_WITHIN
from terazi.learners.tree.trace import Growth
from terazi.learners.tree.workspace import SLACK
from terazi.messages.document import Block, Grid, number
from terazi.messages.equations import added, decimal, padded, under
from terazi.messages.translation import gettext
from terazi.messages.wording import listing, sentences
from terazi.working.trees import nodes
from terazi.working.trees.descriptions import tests_of
from terazi.working.trees.room import Room
from terazi.writers.explanation import Explanation


def growth_working(growth: Growth, room: Room) -> Explanation:
    inspector = Inspector(growth)
    blocks = [nodes.formulas(growth.plan), *nodes.on_blanks(growth)]
    if (growth.weights != 1).any():
        blocks.append(gettext("Each row counts as its weight."))
    facts: list[dict[str, object]] = []
    searched = 0
    for node in inspector.nodes():
        reason, remark = _reason_not_to_search(growth, node)
        searched += not reason
        if searched > room.splits or len(facts) == room.nodes:
            message = gettext("These are the first {shown:,} of the {total:,} nodes grown.")
            blocks.append(message.format(shown=len(facts), total=len(growth.counts)))
            room.is_exceeded = True
            break
        working = nodes.opening(growth, node, room, remark)
        if reason:
            working += Explanation([], {"chosen": None, "leaf": reason})
        else:
            working += _Choice(growth, inspector, node, room).explanation()
        blocks += working.blocks
        facts.append(working.facts)
    return Explanation(blocks, {"nodes": facts})


def _reason_not_to_search(growth: Growth, node: Node) -> tuple[str, str]:
    """For JSON and for people. Both are empty if the node's columns were searched."""
    plan = growth.plan
    if not node.size:
        return "empty", gettext("It is a leaf, which decides as its parent would.")
    if np.count_nonzero(node.counts) == 1:
        return "pure", gettext("All its rows are of one class, so it is a leaf.")
    if len(node.path) >= plan.max_depth:
        message = gettext("It is as deep as max_depth={depth} allows, so it is a leaf.")
        return "max_depth", message.format(depth=plan.max_depth)
    if node.size >= plan.min_split * (1 - SLACK):
        return "", ""
    if plan.min_split > 2 * plan.min_leaf:
        message = gettext("It has fewer rows than min_split={least}, so it is a leaf.")
        return "min_split", message.format(least=decimal(plan.min_split))
    message = gettext("It has too few rows for two branches of min_leaf={least}, so it is a leaf.")
    return "min_leaf", message.format(least=decimal(plan.min_leaf))


class _Choice:
    """Among the columns at one node."""

    def __init__(self, growth: Growth, inspector: Inspector, node: Node, room: Room) -> None:
        self._growth, self._inspector, self._node, self._room = growth, inspector, node, room
        self._plan, self._schema = growth.plan, growth.table.schema
        self._search: Search = inspector.search(node)
        self._ranked = nodes.ranked(self._search.candidates, self._plan, self._search.chosen)
        self._averaged = [c.gain for c in self._ranked if c.gain is not None and not c.is_crowded]

    def explanation(self) -> Explanation:
        if not self._ranked:
            message = gettext("No column tells its rows apart, so it is a leaf.")
            return Explanation([message], {"chosen": None, "leaf": "no_split"})
        columns = nodes.worked_columns(
            self._growth, self._inspector, self._node, self._ranked, self._room
        )
        return columns + Explanation([self._table()]) + self._average() + self._verdict()

    def _name(self, candidate: Candidate) -> str:
        return self._schema.features[candidate.feature].name

    def _table(self) -> Grid:
        header = [gettext("column"), gettext("gain")]
        if self._plan.ratio:
            header += [gettext("split information"), gettext("gain ratio")]
        rows = []
        for each in self._ranked[: self._room.columns_listed]:
            figures = [""] * (len(header) - 1)
            if each.gain is not None:
                figures = [padded(each.gain)]
                if self._plan.ratio:
                    figures += [padded(each.split_information), padded(each.gain_ratio)]
            is_chosen = each.feature == self._search.chosen
            remark = gettext("best") if is_chosen else self._objection(each)
            rows.append([self._name(each), *figures, remark])
        return Grid([*header, ""], rows, nodes.on_what_is_shown(self._ranked, self._room))

    def _objection(self, candidate: Candidate) -> str:
        """Empty for a column that could be chosen."""
        plan, gain = self._plan, candidate.gain
        if candidate.plain_gain is None:
            return gettext("no two branches of {least} rows").format(least=decimal(candidate.least))
        if gain is None:
            return gettext("no gain once corrected")
        if plan.quinlan and gain <= SLACK:
            return gettext("no gain")
        allowance = AVERAGE_WITHIN if plan.quinlan else SLACK
        if plan.ratio and self._averaged and gain < self._search.average_gain - allowance - SLACK:
            return gettext("below the average gain")
        return gettext("below min_gain") if gain < plan.min_gain - SLACK else ""

    def _average(self) -> Explanation:
        usable = [each for each in self._ranked if each.gain is not None]
        if not self._plan.ratio or not usable:
            return Explanation([])
        lines, facts = [], {}
        if crowded := [self._name(each) for each in usable if each.is_crowded]:
            message = gettext(
                "Columns with as many levels as 30% of the table's rows stay out of the average,"
                " and cannot split unless another column could: {columns}."
            )
            lines.append(message.format(columns=listing(crowded, self._room.terms)))
        elif len(usable) == 1:
            return Explanation([])
        if self._averaged:
            facts["average_gain"] = average = self._search.average_gain
            gains = added([decimal(gain) for gain in self._averaged], self._room.terms)
            terms = f"({gains}) / {len(self._averaged)}"
            message = gettext("Average gain = {terms} = {result}")
            lines.append(message.format(terms=terms, result=decimal(average)))
        heading = gettext("Only a column with at least the average gain can be chosen.")
        if self._plan.quinlan:
            message = gettext("A column must reach the average gain, to within {margin}.")
            heading = message.format(margin=AVERAGE_WITHIN)
        return Explanation([under(heading, lines)], facts)

    def _verdict(self) -> Explanation:
        if self._search.chosen is None:
            message = gettext("No column qualifies, so the node is a leaf.")
            return Explanation([message], {"chosen": None, "leaf": "no_split"})
        best = self._ranked[0]
        test = self._chi_square(best) if self._growth.level else Explanation([])
        reasons = sentences(self._why_best(best), self._on_ties(best))
        if not self._growth.tree.n_children[self._node.index]:
            message = gettext("χ² is not above the critical value, so the node is a leaf.")
            blocks: list[Block] = [reasons, *test.blocks, message]
            return Explanation(blocks, {"chosen": None, "leaf": "chi_square"} | test.facts)
        outcome = sentences(gettext("The node splits on it."), self._on_the_test(best))
        blocks = [sentences(reasons, outcome)]
        if test.blocks:
            passed = gettext("χ² is above the critical value, so the node splits.")
            blocks = [reasons, *test.blocks, sentences(passed, self._on_the_test(best))]
        return Explanation(blocks, {"chosen": self._name(best), "leaf": None} | test.facts)

    def _why_best(self, best: Candidate) -> str:
        message = gettext("{column} has the greatest gain.")
        if self._plan.ratio:
            message = gettext("Of the columns that qualify, {column} has the greatest gain ratio.")
        return message.format(column=self._name(best))

    def _on_ties(self, best: Candidate) -> str:
        def score(each: Candidate) -> float:
            return each.gain_ratio if self._plan.ratio else each.gain or 0

        rivals = [each for each in self._ranked[1:] if not self._objection(each)]
        tied = [self._name(each) for each in rivals if score(each) >= score(best) - SLACK]
        if not tied:
            return ""
        message = gettext("It ties with {columns}: numbers go first, and then the first by name.")
        return message.format(columns=listing(tied, self._room.terms))

    def _on_the_test(self, best: Candidate) -> str:
        """Where the tree's test is not quite the one that was worked."""
        worked = self._inspector.split(self._node, best).branches
        taken = list(branch_conditions(self._growth.tree, self._node.index, self._schema).values())
        if worked[0].levels is None:
            worked_test, test = tests_of([worked[0], taken[0]], self._schema)
            message = gettext("C4.5 moves the cut down to a value in the table: {test}.")
            return "" if worked_test == test else message.format(test=test)
        in_node, in_tree = (sum(len(c.levels or ()) for c in each) for each in (worked, taken))
        if self._plan.subsets and in_node < in_tree:
            return gettext("Levels that have no rows here join the heavier branch.")
        return ""

    def _chi_square(self, best: Candidate) -> Explanation:
        counts = self._inspector.split(self._node, best).counts
        observed: Floats = counts[:, counts.any(axis=0)]
        expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
        terms = [
            f"({decimal(seen)} − {decimal(due)})²/{decimal(due)}"
            for seen, due in zip(observed.flat, expected.flat, strict=True)
        ]
        n_branches, n_classes = observed.shape
        freedom = (n_branches - 1) * (n_classes - 1)
        statistic, critical = self._search.chi_square, self._plan.chi_square_limits[freedom]
        lines = [
            gettext("Expected = (the branch's rows) × (the class's rows) / (all rows)"),
            gettext("χ² = Σ (observed − expected)²/expected = {terms} = {result}").format(
                terms=added(terms, self._room.terms), result=decimal(statistic)
            ),
            gettext("Degrees of freedom = {terms} = {result}").format(
                terms=f"({n_branches} − 1) × ({n_classes} − 1)", result=freedom
            ),
            gettext("Critical value at the level {level} = {result}").format(
                level=number(self._growth.level or 0), result=decimal(critical) if freedom else "∞"
            ),
        ]
        heading = gettext("The chi-square test asks whether the branches differ beyond chance.")
        facts = {"statistic": statistic, "degrees_of_freedom": freedom, "critical_value": critical}
        return Explanation([under(heading, lines)], {"chi_square": facts})
