"""A model sees columns in order of name. A working lists them as the user's file does."""

from terazi.data.schema import Schema


def file_order(schema: Schema) -> list[int]:
    """The features' numbers, as their columns stand in the file."""
    numbers = {column.name: index for index, column in enumerate(schema.features)}
    return [numbers[column.name] for column in schema.used if column.name in numbers]


def numeric_file_order(schema: Schema) -> list[int]:
    """Of the numeric features alone."""
    return [feature for feature in file_order(schema) if feature < len(schema.numeric)]
