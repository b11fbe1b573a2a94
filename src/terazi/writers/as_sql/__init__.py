"""A model as a query that gives `predict`'s answers inside a database.

Each `structure` has a module here, under its own name:

- A model's has `probabilities(model, columns)`, which gives one value for each class. A wrapper's
  calls `_structures.probabilities` for the model inside it.
- A step's has `new_values(step, columns)`, which gives by name the value of each column that the
  step adds or changes.

A value is a sqlglot tree for one row. Build it with `_syntax`, `_maths` and `_lookups`, never with
sqlglot's operators, which copy their operands. `_columns.Columns` has the values of the features as
a `Table` holds them: a number or date is a double, NULL for a blank; a level is its code, MISSING
for a blank or an unseen value. Every other number must be a double. A probability is never NULL.

A value that is used twice is printed twice, unless it goes through `columns.query.named`. The query
then computes it once, in the first stage that has all that it needs. Equal values share a name, and
those that no output needs are dropped, so naming costs little. Two things are bounded, though: the
named values that are needed at one time, and the length of a chain in which each needs the last.
"""
