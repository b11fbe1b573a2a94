"""One module for each kind of model or step, named by its class's `structure`. Each holds:

- `Record`, a `ModelRecord` or a `StepRecord`: its fields in the document, with every count that the
  shapes of its arrays need and the schema does not give.
- `to_record(part, writer)`.
- `from_record(record, schema, reader)`, which checks the record, asks the reader for each array and
  nested part, and returns a function that builds the part. Checks on arrays' values go in that.

`class_shares` is the smallest example, and `tuned` one that holds a model.
"""
