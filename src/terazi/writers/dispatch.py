"""Finding the module that writes one output for one kind of model or step."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext


def writer_for(package: str, structure: str, refusal: str) -> Any:
    """The module of `package` that is named `structure`, imported only now.

    Without one, raises the output's `refusal`, which is a message marked with `N_`.
    """
    name = f"{package}.{structure}"
    if find_spec(name) is None:
        raise InputError(gettext(refusal))
    return import_module(name)
