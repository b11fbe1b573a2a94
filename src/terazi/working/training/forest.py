"""How a forest's trees came to differ: their samples, and the columns that each node saw."""

from terazi.learners.tree.forest import ForestTrace
from terazi.learners.tree.paths import branch_conditions
from terazi.messages.abridging import Extent, cut_note
from terazi.messages.document import Grid
from terazi.messages.equations import decimal
from terazi.messages.translation import gettext
from terazi.working.trees.descriptions import class_counts, tests_of
from terazi.writers.explanation import Explanation

MOST_TREES = 10


def working(trace: ForestTrace, extent: Extent) -> Explanation:
    schema, rows, facts = trace.schema, [], []
    for number, tree in enumerate(extent.first(trace.trees, MOST_TREES), 1):
        tests = tests_of(branch_conditions(tree.branches, 0, schema).values(), schema)
        root, leaves = tests[0] if tests else None, int((tree.branches.n_children == 0).sum())
        rows.append(
            [str(number), class_counts(tree.counts[0], schema, 3), root or "", decimal(leaves)]
        )
        facts.append({"counts": tree.counts[0], "root": root, "leaves": leaves})
    tried = min(trace.tried, len(schema.features))
    caption = gettext(
        "Each tree is grown on rows drawn at random with replacement, and is not pruned. Each node"
        " takes the best split among {tried:,} of the {total:,} columns, drawn at random."
    ).format(tried=tried, total=len(schema.features))
    header = [gettext("tree"), gettext("its sample"), gettext("first test"), gettext("leaves")]
    blocks = [
        Grid(header, rows, caption, labels=3),
        *cut_note(
            gettext("These are the first {shown:,} of {total:,} trees."),
            len(rows),
            len(trace.trees),
        ),
        gettext("To see how one tree chooses its splits, train cart with --steps."),
    ]
    return Explanation(blocks, {"columns_tried": tried, "trees": facts})
