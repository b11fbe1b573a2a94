"""The features that a model sees, as values of a query."""

from collections.abc import Mapping
from dataclasses import dataclass

from terazi.data.schema import Schema
from terazi.writers.as_sql._query import Query
from terazi.writers.as_sql._syntax import Value


@dataclass(frozen=True, eq=False)
class Columns:
    """`by_name` has a named value for each of the schema's features."""

    query: Query
    schema: Schema
    by_name: Mapping[str, Value]

    @property
    def numbers(self) -> list[Value]:
        return [self.by_name[column.name] for column in self.schema.numeric]

    @property
    def codes(self) -> list[Value]:
        return [self.by_name[column.name] for column in self.schema.nominal]

    def feature(self, index: int) -> Value:
        return self.by_name[self.schema.features[index].name]
