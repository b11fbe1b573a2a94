"""A case's way down a tree, test by test, and its leaves' counts as probabilities."""

from terazi.compute.arrays import Floats
from terazi.data.table import Table
from terazi.learners.conditions import Condition
from terazi.learners.tree.model import Tree
from terazi.learners.tree.paths import row_paths
from terazi.messages.abridging import Extent, cut_note, ended
from terazi.messages.document import Block, Lines
from terazi.messages.equations import added, decimal, folded, fraction, under
from terazi.messages.translation import gettext
from terazi.messages.wording import sentences
from terazi.working.cases._decision import shown_classes
from terazi.working.trees.descriptions import class_counts, smoothed
from terazi.writers.explanation import Explanation
from terazi.writers.rule_syntax import HOW_A_TREE_TAKES_BLANKS, condition_text
from terazi.writers.view import View

MOST_PATHS = 6
MOST_INDENTS = 10

Path = list[tuple[int, Condition]]


def working(tree: Tree, view: View, row: Table, extent: Extent) -> Explanation:
    answer, by_node = tree.probabilities(row, row.all_rows)[0], tree.node_probabilities()
    paths = sorted(row_paths(tree.branches, tree.sizes, row), key=lambda pair: -pair[0])
    shown = sorted(extent.first(paths, MOST_PATHS), key=lambda pair: [n for n, _ in pair[1]])
    labels, classes = shown_classes(view, answer, extent), view.schema.classes
    descent = _Descent(tree, row, by_node, labels)
    blocks: list[Block] = [_introduction(tree, len(paths)), Lines(descent.lines(shown))]
    note = gettext("These are the heaviest {shown:,} of its {total:,} paths.")
    blocks += cut_note(note, len(shown), len(paths))
    leaves = [(share, path[-1][0] if path else 0) for share, path in shown]
    if len(paths) > 1:
        lines = []
        for label in labels:
            terms = [
                f"{decimal(share)} × {decimal(by_node[leaf, label])}" for share, leaf in leaves
            ]
            put_in = added(ended(terms, len(paths)))
            lines.append(f"P({classes[label]}) = {put_in} = {decimal(answer[label])}")
        blocks.append(under(gettext("Each leaf counts by its share of the case:"), lines))
    note = gettext("These are {shown:,} of the {total:,} classes.")
    blocks += cut_note(note, len(labels), len(classes))
    facts = [
        {
            "leaf": leaf,
            "share": share,
            "counts": view.by_class(tree.counts[leaf]),
            "probabilities": view.by_class(by_node[leaf]),
        }
        for share, leaf in leaves
    ]
    steps = {"smoothing": tree.smoothing, "leaves": facts, "probabilities": view.by_class(answer)}
    return Explanation(blocks, {"steps": steps})


def _introduction(tree: Tree, n_paths: int) -> str:
    smoothing = gettext(
        "With smoothing={rows}, each node mixes in that many rows' worth of its parent's"
        " probabilities: P = (the class's rows + {rows} × the parent's P) / (all rows + {rows})."
    )
    return sentences(
        gettext("The case goes down the tree. In brackets are each node's training rows."),
        gettext(HOW_A_TREE_TAKES_BLANKS) if n_paths > 1 else "",
        smoothing.format(rows=decimal(tree.smoothing)) if tree.smoothing else "",
    )


class _Descent:
    """Writes each node once. Lines are indented where a blank makes the case fork."""

    def __init__(self, tree: Tree, row: Table, by_node: Floats, labels: list[int]) -> None:
        self._tree, self._row, self._by_node, self._labels = tree, row, by_node, labels

    def lines(self, paths: list[tuple[float, Path]]) -> list[str]:
        tree, written = self._tree, set()
        root = gettext("Start at the root ({rows}).").format(rows=self._class_counts(0))
        lines = _indented(root, self._probabilities(0, None), 0)
        for share, path in paths:
            parent, forks = 0, []
            for node, condition in path:
                if self._row.blanks(condition.feature)[0]:
                    forks.append(fraction(tree.sizes[node], tree.sizes[parent]))
                if node not in written:
                    figures = self._probabilities(node, parent)
                    if forks and node == path[-1][0]:
                        message = gettext("Share of the case = {terms} = {result}")
                        figures.append(
                            message.format(terms=" × ".join(forks), result=decimal(share))
                        )
                    lines += _indented(self._test(node, parent, condition), figures, len(forks))
                written.add(parent := node)
        return lines

    def _class_counts(self, node: int) -> str:
        return class_counts(self._tree.counts[node], self._row.schema)

    def _test(self, node: int, parent: int, condition: Condition) -> str:
        row, sizes = self._row, self._tree.sizes
        column = row.schema.features[condition.feature].name
        test, rows = condition_text(condition, row.schema), self._class_counts(node)
        if row.blanks(condition.feature)[0]:
            share = fraction(sizes[node], sizes[parent])
            message = gettext("{column} is blank, so {share} follows {test} ({rows}).")
            return message.format(column=column, share=share, test=test, rows=rows)
        message = gettext("{column} is {value}, so it follows {test} ({rows}).")
        return message.format(
            column=column, value=row.cell(condition.feature, 0), test=test, rows=rows
        )

    def _probabilities(self, node: int, parent: int | None) -> list[str]:
        """Of a leaf, and of each node that smoothing draws on."""
        tree, lines = self._tree, []
        if tree.branches.n_children[node] and not tree.smoothing:
            return []
        if parent is not None and not tree.sizes[node]:
            lines.append(gettext("Without rows, it has its parent's probabilities."))
            if tree.smoothing:
                return lines
        counted = node if tree.sizes[node] or parent is None else parent
        for label in self._labels:
            count, size = tree.counts[counted, label], tree.sizes[counted]
            terms = fraction(count, size)
            if tree.smoothing and parent is not None:
                terms = smoothed(count, size, tree.smoothing, decimal(self._by_node[parent, label]))
            name = self._row.schema.classes[label]
            lines.append(f"P({name}) = {terms} = {decimal(self._by_node[node, label])}")
        return lines


def _indented(line: str, figures: list[str], forks: int) -> list[str]:
    indent = 2 + 2 * min(forks, MOST_INDENTS)
    return [*folded(line, indent), *(part for each in figures for part in folded(each, indent + 2))]
