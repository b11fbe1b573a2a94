"""The training file's separator, header setting and sheet, as a second way to read a new file."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from terazi.data.schema import Schema
from terazi.messages.errors import InputError
from terazi.messages.names import fold
from terazi.options.reading import FileOptions


def layout_options(
    options: FileOptions, schema: Schema | None, names_by: Callable[[FileOptions], Iterable[str]]
) -> FileOptions:
    """The `options`, unless only the training file's give the columns that the schema needs.

    So a file that can be read without them is never read otherwise.
    """
    if schema is None or len(candidates := list(_candidates(options, schema))) == 1:
        return options
    needed = {fold(column.name) for column in schema.used}
    for candidate in candidates:
        try:
            if needed <= set(map(fold, names_by(candidate))):
                return candidate
        except InputError:
            continue
    return options


def _candidates(options: FileOptions, schema: Schema) -> Iterator[FileOptions]:
    dialect = schema.dialect
    header = dialect.header if options.header is None else options.header
    separator, sheet = options.separator or dialect.separator, options.sheet or dialect.sheet
    seen = []
    for candidate in (
        options,
        replace(options, header=header, separator=separator, sheet=sheet),
        replace(options, separator=separator, sheet=sheet),
        replace(options, header=header),
        # Spaces do not separate a lone column, such as one of full names.
        replace(options, separator=options.separator or ("," if len(schema.used) == 1 else None)),
    ):
        if candidate not in seen:
            seen.append(candidate)
            yield candidate
