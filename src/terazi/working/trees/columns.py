"""The working for one column at one node: the cuts tried, the branches, and the gain."""

import math
from typing import Any

import numpy as np

from terazi.compute.arrays import Floats
from terazi.learners.tree.inspection import Candidate, Cuts, Node, Split
from terazi.learners.tree.many_levels import MOST_LEVELS_UNCHARGED
from terazi.learners.tree.trace import Growth
from terazi.messages.abridging import ended
from terazi.messages.document import Grid
from terazi.messages.equations import NOISE, added, decimal, fraction, padded, under
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.working.trees.descriptions import class_counts, tests_of
from terazi.working.trees.impurity import Impurity, entropy_terms
from terazi.working.trees.room import Room
from terazi.working.wide_grids import column_widths, fits
from terazi.writers.explanation import Explanation


class ColumnWorking:
    def __init__(
        self, growth: Growth, node: Node, candidate: Candidate, split: Split, room: Room
    ) -> None:
        self._plan, self._schema = growth.plan, growth.table.schema
        self._node, self._candidate, self._split, self._room = node, candidate, split, room
        self._impurity = Impurity(growth.plan.gini)
        self._name = self._schema.features[candidate.feature].name
        self._known = split.counts.sum(axis=0)
        self._blank = node.size - float(self._known.sum())
        self._has_blanks = self._blank > NOISE * node.size

    def explanation(self) -> Explanation:
        split, impurity, most = self._split, self._impurity, self._room.terms
        tests = tests_of(split.branches, self._schema)
        branches = list(zip(tests, split.counts, strict=True))
        lines = [
            self._branch_line(test, counts) for test, counts in self._room.first(branches, most)
        ]
        lines = ended(lines, len(branches))
        lines += [*self._gain_lines(), *self._corrections(), *self._ratio_lines()]
        facts = {
            "branches": [
                {"condition": test, "counts": counts, impurity.key: impurity.of(counts)}
                for test, counts in branches[:most]
            ],
            "known_share": self._known.sum() / self._node.size,
            "weighted_sum": impurity.after(split.counts),
        }
        if split.cuts is None or len(split.cuts.sides) == 1:
            heading = gettext("Splitting on {column}:").format(column=self._name)
            return Explanation([under(heading, lines)], facts)
        heading = gettext("Splitting at {test}:").format(test=tests[0])
        return self._cuts_tried(split.cuts) + Explanation([under(heading, lines)], facts)

    def _branch_line(self, test: str, counts: Floats) -> str:
        worked = self._impurity.worked(counts, self._room.terms)
        return f"{test} ({class_counts(counts, self._schema, self._room.terms)}): {worked}"

    def _gain_lines(self) -> list[str]:
        counts, known, impurity = self._split.counts, self._known, self._impurity
        terms = [
            f"{fraction(size, known.sum())} × {decimal(value)}"
            for size, value in zip(counts.sum(axis=1), impurity.of(counts), strict=True)
        ]
        after = decimal(float(impurity.after(counts)))
        weighted = gettext("Weighted sum = {terms} = {result}")
        lines = [weighted.format(terms=added(terms, self._room.terms), result=after)]
        fall = f"{decimal(float(impurity.of(known)))} − {after}"
        if self._has_blanks:
            lines.append(self._branch_line(gettext("All but the blanks"), known))
            fall = f"{fraction(known.sum(), self._node.size)} × ({fall})"
        gain = decimal(self._candidate.plain_gain or 0)
        return [*lines, gettext("Gain = {terms} = {result}").format(terms=fall, result=gain)]

    def _corrections(self) -> list[str]:
        candidate, plan, size = self._candidate, self._plan, self._node.size
        plain, gain = candidate.plain_gain or 0, candidate.gain
        if self._split.branches[0].levels is None:
            if not plan.quinlan or plan.gini:
                return []
            left = plain - math.log2(candidate.n_cuts) / size if gain is None else gain
            terms = f"{decimal(plain)} − log₂({candidate.n_cuts})/{decimal(size)}"
            message = gettext("Gain, corrected for the number of cuts = {terms} = {result}")
            lines = [message.format(terms=terms, result=decimal(left))]
            if self._split.cuts and candidate.n_cuts < len(self._split.cuts.sides):
                message = gettext("A cut counts if it leaves at least {least} rows on each side.")
                lines.append(message.format(least=decimal(candidate.least)))
            return lines
        if gain is not None and gain >= plain - NOISE:
            return []
        message = gettext(
            "With over {levels} levels, the gain is capped at what the column predicts of rows not"
            " yet seen: {result}."
        )
        return [message.format(levels=MOST_LEVELS_UNCHARGED, result=decimal(gain or 0))]

    def _ratio_lines(self) -> list[str]:
        candidate = self._candidate
        if not self._plan.ratio or candidate.gain is None:
            return []
        sizes = np.append(self._split.counts.sum(axis=1), self._blank * self._has_blanks)
        information = decimal(candidate.split_information)
        return [
            gettext("Split information = {terms} = {result}").format(
                terms=entropy_terms(sizes, self._room.terms), result=information
            ),
            gettext("Gain ratio = {terms} = {result}").format(
                terms=f"{decimal(candidate.gain)} / {information}",
                result=decimal(candidate.gain_ratio),
            ),
        ]

    def _cuts_tried(self, cuts: Cuts) -> Explanation:
        schema, least = self._schema, self._candidate.least
        after, allowed = self._impurity.after(cuts.sides), cuts.leave(least)
        is_other = np.arange(len(after)) != cuts.best
        shown = np.sort(
            np.lexsort((after, ~allowed, is_other))[: self._room.count(len(after), self._room.cuts)]
        )
        rows, facts = [], list[dict[str, Any]]()
        for cut in shown.tolist():
            test = tests_of(cuts.branches(cut), schema)[0]
            sides = [class_counts(side, schema, 2) for side in cuts.sides[cut]]
            remark = gettext("best") if cut == cuts.best else ""
            rows.append([test, *sides, padded(after[cut]), remark if allowed[cut] else "*"])
            facts.append(
                {
                    "condition": test,
                    "counts": cuts.sides[cut],
                    "weighted_sum": after[cut],
                    "allowed": allowed[cut],
                }
            )
        too_light = gettext("* marks a cut that leaves fewer than {least} rows on a side.")
        caption = sentences(
            self._how_cut(cuts),
            "" if allowed[shown].all() else too_light.format(least=decimal(least)),
            gettext("These are the best {shown:,} of {total:,}.").format(
                shown=len(shown), total=len(after)
            )
            if len(shown) < len(after)
            else "",
        )
        return Explanation([_cuts_grid(rows, caption)], {"cuts": facts})

    def _how_cut(self, cuts: Cuts) -> str:
        if cuts.ordered_by is None:
            message = gettext("{column} can be cut between any two neighbouring values.")
            return message.format(column=self._name)
        if np.count_nonzero(self._node.counts) > 2:
            return gettext(
                "The levels of {column} are ordered by their share of each class in turn, and can"
                " be cut anywhere in each order."
            ).format(column=self._name)
        return gettext(
            "The levels of {column} are ordered by their share of the class {label}, and can be"
            " cut anywhere in that order."
        ).format(column=self._name, label=self._schema.classes[cuts.ordered_by[0]])


def _cuts_grid(rows: list[list[str]], caption: str) -> Grid:
    """Without the two sides' counts if they would not fit the page."""
    header = [
        gettext("cut"),
        gettext("this side"),
        gettext("other side"),
        gettext("weighted sum"),
        "",
    ]
    if fits(column_widths([header, *rows])):
        return Grid(header, rows, caption, labels=3)
    return Grid([header[0], *header[3:]], [[row[0], *row[3:]] for row in rows], caption)
