"""How cells are read: the columns, their order and spellings, and the classes."""

from typing import Annotated, Literal

from msgspec import Meta

from terazi.data.schema import Column, Dialect, Schema
from terazi.messages.translation import gettext
from terazi.modelfile.records import (
    BaseRecord,
)
from terazi.modelfile.validation import Damaged, require


class ColumnRecord(BaseRecord, frozen=True):
    name: str
    kind: Literal["numeric", "nominal", "ordinal", "text", "date", "ignored"]
    levels: tuple[str, ...]
    decimal: Literal[".", ","] | None
    percent: bool | None
    date_order: Literal["day_first", "month_first"] | None
    is_clock: bool = False
    first_year: Annotated[int, Meta(ge=1, le=9900)] = 1970
    spaced_words: bool = False
    not_missing: tuple[str, ...] = ()


class DialectRecord(BaseRecord, frozen=True):
    blank_marks: tuple[str, ...]
    encoding: str | None
    separator: str | None
    sheet: str | None
    header: bool | None
    not_missing: tuple[str, ...] = ()


class Record(BaseRecord, frozen=True):
    columns: list[ColumnRecord]
    order: tuple[str, ...]
    target: str
    classes: tuple[str, ...]
    class_type: Literal["text", "integer", "float", "boolean"]
    dialect: DialectRecord
    amounts: tuple[str, ...] = ()


def to_record(schema: Schema) -> Record:
    return Record(
        columns=[
            ColumnRecord(
                name=column.name,
                kind=column.kind,
                levels=column.levels,
                decimal=column.decimal,
                percent=column.percent,
                date_order=column.date_order,
                is_clock=column.is_clock,
                first_year=column.first_year,
                spaced_words=column.spaced_words,
                not_missing=column.not_missing,
            )
            for column in schema.columns
        ],
        order=tuple(column.name for column in schema.ordered),
        target=schema.target,
        classes=schema.classes,
        class_type=schema.class_type,
        dialect=DialectRecord(
            blank_marks=schema.dialect.blank_marks,
            encoding=schema.dialect.encoding,
            separator=schema.dialect.separator,
            sheet=schema.dialect.sheet,
            header=schema.dialect.header,
            not_missing=schema.dialect.not_missing,
        ),
        amounts=schema.amounts,
    )


def from_record(record: Record) -> Schema:
    schema = Schema(
        columns=tuple(
            Column(
                name=column.name,
                kind=column.kind,
                levels=column.levels,
                decimal=column.decimal,
                percent=column.percent,
                date_order=column.date_order,
                is_clock=column.is_clock,
                first_year=column.first_year,
                spaced_words=column.spaced_words,
                not_missing=column.not_missing,
            )
            for column in record.columns
        ),
        order=record.order,
        target=record.target,
        classes=record.classes,
        class_type=record.class_type,
        dialect=Dialect(
            blank_marks=record.dialect.blank_marks,
            encoding=record.dialect.encoding,
            separator=record.dialect.separator,
            sheet=record.dialect.sheet,
            header=record.dialect.header,
            not_missing=record.dialect.not_missing,
        ),
        amounts=record.amounts,
    )
    _check(schema)
    return schema


def _check(schema: Schema) -> None:
    names = [column.name for column in schema.columns]
    levels = (column.levels for column in schema.columns)
    for texts in ([schema.target, *names], schema.classes, schema.amounts, *levels):
        require(len(set(texts)) == len(texts), gettext("A name occurs twice."))
    require(
        all(column.levels for column in schema.columns if column.kind == "ordinal"),
        gettext("An ordinal column has no levels."),
    )
    require(schema.used, gettext("The columns are missing."))
    require(
        sorted(schema.order) == sorted(names), gettext("The order does not name each column once.")
    )
    numbers = {each.name for each in schema.columns if each.kind in ("numeric", "ignored")}
    require(numbers >= set(schema.amounts), gettext("An amount is not a column of numbers."))
    try:
        schema.class_values()
    except (ValueError, OverflowError):
        raise Damaged(gettext("The classes are not of their stated type.")) from None
