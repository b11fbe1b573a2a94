"""From a path or a frame to a table.

A training table passes through these stages once, in the order that `dataset` calls them:

    sources        a path or a frame, to cells
    rows           the rows that have a class and a weight
    columns.kinds  each column's kind
    inference      the schema: each column's levels and spelling
    encoding       the table of arrays
    targets        the labels, or a numeric target
    counts         counted lines written out as rows, or other weights scaled

`new_rows` puts a model's schema in place of `kinds` and `inference`.
"""
