"""The types of learners' settings, and checking what users give for them."""

import dataclasses
import types
from functools import cache
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec
import numpy as np
from msgspec import Meta

from terazi.learners.catalog import learner_class
from terazi.learners.contract import Count as Count
from terazi.learners.contract import Method
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import listing

Amount = Annotated[float, Meta(ge=0, le=1e12, description="a number of 0 or more")]
Positive = Annotated[float, Meta(gt=0, le=1e12, description="a number above 0")]
Share = Annotated[float, Meta(gt=0, lt=1, description="a number between 0 and 1")]


@cache
def setting_types(kind: type[Method]) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind)}


def setting_name(kind: type[Method], name: str) -> str:
    names = list(setting_types(kind))
    return names[
        locate(
            name.replace("-", gettext("_ {name}.")),
            names,
            gettext("The model {model} has no setting {name}."),
            model=kind.name,
        )
    ]


def setting_value(kind: type[Method], name: str, value: object) -> Any:
    """`value` in the setting's own type, whether it was typed in a SPEC or given in Python."""
    hint = setting_types(kind)[name]
    plain = value.tolist() if isinstance(value, np.generic | np.ndarray) else value
    readings = [plain]
    if isinstance(plain, str):
        word = plain.lower()
        words = {"none": None, "auto": None, "yes": True, "no": False}
        readings += [word, words.get(word, word), f"0{word}" if word.startswith(".") else word]
    for reading in readings:
        try:
            return msgspec.convert(reading, hint, strict=False)
        except msgspec.ValidationError:
            continue
    raise InputError(f"The setting {name} of {kind.name} must be {_expected(hint)}, not {value!r}.")


def spec_of(method: Method) -> str:
    """The method's name, with the settings that differ from the defaults."""
    defaults = learner_class(method.name)()
    changed = [
        f"{name}={value}"
        for name in setting_types(type(defaults))
        if repr(value := getattr(method, name)) != repr(getattr(defaults, name))
    ]
    return f"{method.name}:{','.join(changed)}".removesuffix(":")


def _expected(hint: Any) -> str:
    parts = get_args(hint)
    if get_origin(hint) is Annotated:
        return str(parts[1].description)
    if get_origin(hint) is Literal:
        return "one of " + listing([str(part) for part in parts])
    if get_origin(hint) in (Union, types.UnionType):
        return ", or ".join(_expected(part) for part in parts if part is not types.NoneType)
    return {bool: "true or false", str: "text"}.get(hint, "the same as a list or a dict")
