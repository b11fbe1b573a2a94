"""The saved files of the current version use all of the format, so a break in any part shows."""

import json
from functools import cache
from typing import Literal, get_args, get_origin

import msgspec
import pytest

from terazi.learners.catalog import NAMES
from terazi.modelfile import VERSION, document, registry
from terazi.modelfile.records import BaseRecord
from tests.modelfile.editing import members_of
from tests.models.saving import SAVED


def records_in(value):
    if isinstance(value, BaseRecord):
        yield value
        yield from records_in(msgspec.structs.astuple(value))
    elif isinstance(value, dict) and isinstance(value.get("type"), str):
        fields = dict(value)
        yield from records_in(msgspec.convert(fields, registry.module(fields.pop("type")).Record))
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from records_in(item)


@cache
def saved_records():
    paths = SAVED.glob(f"version-{VERSION}/*.terazi")
    documents = [json.loads(members_of(path)["model.json"]) for path in paths]
    return list(records_in(msgspec.convert(documents, list[document.Record])))


def record_types(base=BaseRecord):
    for each in base.__subclasses__():
        yield each
        yield from record_types(each)


def choices_in(hint):
    if get_origin(hint) is Literal:
        return set(get_args(hint))
    return {choice for part in get_args(hint) for choice in choices_in(part)}


def words_in(value):
    if isinstance(value, list | tuple):
        return {word for item in value for word in words_in(item)}
    return {value} if isinstance(value, str) else set()


def is_filled(value, field):
    return value not in (None, field.default, (), []) and value is not False


@pytest.fixture(scope="module")
def saved_values():
    """Each field of each record, under its full name, with the values that the files have."""
    for name in registry.names():
        registry.module(name)
    return {
        f"{kind.__module__}.{kind.__name__}.{field.name}": (
            field,
            [getattr(each, field.name) for each in saved_records() if type(each) is kind],
        )
        for kind in record_types()
        for field in msgspec.structs.fields(kind)
    }


def test_every_method_and_every_structure_has_a_file():
    records = saved_records()
    assert {each.kind for each in records if isinstance(each, document.Record)} == set(NAMES)
    found = set(map(type, records))
    assert [name for name in registry.names() if registry.module(name).Record not in found] == []


def test_every_field_is_filled_in_some_file(saved_values):
    unused = [
        name
        for name, (field, values) in saved_values.items()
        if not any(is_filled(value, field) for value in values)
    ]
    assert not unused, "\n".join(unused)


def test_every_choice_of_a_field_is_made_in_some_file(saved_values):
    unused = [
        f"{name} = {choice}"
        for name, (field, values) in saved_values.items()
        for choice in sorted(choices_in(field.type) - words_in(values))
    ]
    assert not unused, "\n".join(unused)
