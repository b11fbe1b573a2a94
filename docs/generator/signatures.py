"""Signatures and types, spelled here because their `repr` changes with Python and NumPy."""

import inspect
import textwrap
from types import UnionType
from typing import Any, ForwardRef, Literal, Union, get_args, get_origin

PLAIN_NAMES = {
    "NoneType": "None",
    "NDArray": "ndarray",
    "Mapping": "dict",
    "Sequence": "list",
    "Iterable": "list",
    "Collection": "list",
    "_Array": "array",
    "Budget": "str",
    "Callable": "function",
    "PathLike": "path",
}
WIDTH = 76


def type_name(hint, *, with_items=True):
    """Nothing, where the hint says nothing."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint in (Any, object, inspect.Parameter.empty):
        return ""
    if isinstance(hint, ForwardRef):
        return hint.__forward_arg__
    if hint is Ellipsis:
        return "..."
    if hint is None or isinstance(hint, str):
        return str(hint).removeprefix("pl.")
    if origin in (Union, UnionType):
        names = dict.fromkeys(type_name(each, with_items=with_items) for each in parts)
        return "" if "" in names else " | ".join(sorted(names, key=lambda name: name == "None"))
    if origin is Literal:
        return " | ".join(map(repr, parts))
    if origin in (list, dict, tuple) and with_items:
        return f"{origin.__name__}[{', '.join(type_name(each) or 'Any' for each in parts)}]"
    name = (origin or hint).__name__
    return PLAIN_NAMES.get(name, name)


def call(name, function):
    """How it is called, and what it returns."""
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty)
        for each in signature.parameters.values()
        if each.name != "self"
    ]
    returned = "" if inspect.isclass(function) else type_name(signature.return_annotation)
    arrow = f" -> {returned}" if returned not in ("", "None") else ""
    arguments = str(inspect.Signature(bare))[1:-1]
    if len(name + arguments + arrow) > WIDTH:
        arguments = f"\n{textwrap.indent(textwrap.fill(arguments, WIDTH), '    ')}\n"
    return f"{name}({arguments}){arrow}"
