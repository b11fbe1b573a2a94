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
from terazi.messages.translation import N_, gettext
from terazi.messages.wording import listing

Amount = Annotated[
    float,
    Meta(
        ge=0,
        le=1e12,
        description=N_(
            "The setting {setting} of {model} must be a number of 0 or more, not {value}."
        ),
    ),
]
Positive = Annotated[
    float,
    Meta(
        gt=0,
        le=1e12,
        description=N_("The setting {setting} of {model} must be a number above 0, not {value}."),
    ),
]
Share = Annotated[
    float,
    Meta(
        gt=0,
        lt=1,
        description=N_(
            "The setting {setting} of {model} must be a number between 0 and 1, not {value}."
        ),
    ),
]

REFUSALS = {
    bool: N_("The setting {setting} of {model} must be true or false, not {value}."),
    str: N_("The setting {setting} of {model} must be text, not {value}."),
    dict: N_("The setting {setting} of {model} must be a dict, not {value}."),
}
"""For plain types. An annotated type has its own, as its description."""


@cache
def setting_types(kind: type[Method]) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind)}


def setting_name(kind: type[Method], name: str) -> str:
    names, problem = list(setting_types(kind)), gettext("The model {model} has no setting {name}.")
    return names[locate(name.replace("-", "_"), names, problem, model=kind.name)]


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
    raise InputError(_refusal(hint, setting=name, model=kind.name, value=repr(value)))


def spec_of(method: Method) -> str:
    """The method's name, with the settings that differ from the defaults."""
    defaults = learner_class(method.name)()
    changed = [
        f"{name}={value}"
        for name in setting_types(type(defaults))
        if repr(value := getattr(method, name)) != repr(getattr(defaults, name))
    ]
    return f"{method.name}:{','.join(changed)}" if changed else method.name


def _refusal(hint: Any, **places: str) -> str:
    """The sentence that says what a setting of this type must be."""
    origin, parts = (
        get_origin(hint),
        [each for each in get_args(hint) if each is not types.NoneType],
    )
    if origin in (Union, types.UnionType) and len(parts) == 1:
        return _refusal(parts[0], **places)
    if origin is Literal:
        message = gettext("The setting {setting} of {model} must be one of {choices}, not {value}.")
        return message.format(choices=listing([str(part) for part in parts]), **places)
    refusal = parts[1].description if origin is Annotated else REFUSALS.get(origin or hint)
    fallback = N_("The setting {setting} of {model} cannot be {value}.")
    return gettext(refusal or fallback).format(**places)
