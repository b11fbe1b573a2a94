"""The page of Python's public names, from their signatures and docstrings."""

import dataclasses
import inspect
from functools import cached_property

import terazi
from docs.generator.docstrings import Docstring
from docs.generator.markdown import code_list, fenced, link_to, table
from docs.generator.signatures import call, type_name
from terazi.options.declaration import READING, declared
from terazi.options.reading import TableOptions

INTRODUCTION = """\
# Python functions and classes

This page lists every public name, in the words of its docstring. To learn by example, start with
[the guide to Python](../how-to/use-python.md). The scikit-learn estimators are under
[Models and their settings](models.md)."""

FIRST = ("compare", "Comparison", "train", "load", "Model")
"""What most readers look for. The other names follow: functions, and then classes."""
MADE_BY_USERS = ("Case", "CaseBase", "JointTable", "Network", "Node")
"""Other classes come only as results, so their constructors are not public."""
READING_OPTIONS = {
    name: option for name, option in declared(TableOptions).items() if option.heading == READING
}


def blocks():
    yield INTRODUCTION
    for module in (terazi, terazi.metrics, terazi.bayesnet):
        yield f"## `{module.__name__}`"
        if module is not terazi:
            yield from Docstring(module).paragraphs()
        public = _public(module)
        summaries = ([link_to(name), Docstring(each).summary] for name, each in public.items())
        yield table(["name", "what it is"], summaries)
        for name, each in public.items():
            yield f"### `{name}`"
            path = f"{module.__name__}.{name}"
            yield from _class(path, each) if inspect.isclass(each) else _function(path, each)
    yield from _reading_section()


def _public(module):
    named = {name: getattr(module, name) for name in module.__all__}
    names = [
        name for name, each in named.items() if callable(each) and not hasattr(each, "get_params")
    ]
    first = [name for name in FIRST if name in names]
    others = sorted(names, key=lambda name: (inspect.isclass(named[name]), name))
    return {name: named[name] for name in [*first, *others]}


def _function(path, function):
    yield fenced(call(path, function))
    docstring = Docstring(function)
    yield from docstring.paragraphs()
    entries = docstring.entries("Parameters")
    reading = [each for each in entries if _is_for_reading(each)]
    yield _keywords([each for each in entries if each not in reading], _option_types(function))
    if reading:
        names = code_list(each.name for each in reading)
        yield f"It also takes these [keywords for reading a table](#reading-a-table): {names}."
    for section in ("Returns", "Raises"):
        for each in docstring.entries(section):
            yield f"{section} `{each.name}`. {each.meaning}".strip()
    yield from docstring.paragraphs("Examples")


def _option_types(function):
    """Only of declared options. Other arguments are mostly arrays, whose hints no one can read."""
    is_of_options = "__signature__" in getattr(function, "__dict__", {})
    return function.__annotations__ if is_of_options else {}


def _is_for_reading(entry):
    """`data` and `target` come first in a call, so each function describes them itself."""
    shared = Docstring(terazi.describe).entries("Parameters")
    return entry in shared and entry.name in READING_OPTIONS.keys() - {"data", "target"}


def _keywords(entries, hints):
    rows = (
        [f"`{each.name}`", _in_words(hints.get(each.name, object)), each.meaning]
        for each in entries
    )
    return table(["argument", "type", "meaning"], rows)


def _in_words(hint):
    names = type_name(hint, with_items=False).split(" | ")
    return ", ".join(name for name in names if name != "None")


def _reading_section():
    yield "## Reading a table"
    yield (
        "`**reading` stands for these keywords. Most tables need none of them, and "
        "[Input files](input.md) says when yours does."
    )
    entries = filter(_is_for_reading, Docstring(terazi.describe).entries("Parameters"))
    yield _keywords(entries, {name: option.hint for name, option in READING_OPTIONS.items()})


def _class(path, kind):
    """Its fields and short properties share a table. Each other member has a heading."""
    if kind.__name__ in MADE_BY_USERS:
        yield from _function(path, kind)
    else:
        yield from Docstring(kind).paragraphs()
    members = _members(kind)
    properties = {
        name: _property(kind, name)
        for name, member in members.items()
        if isinstance(member, property | cached_property)
    }
    short = [
        (name, hint, "".join(text)) for name, (hint, text) in properties.items() if len(text) < 2
    ]
    rows = ([f"`{name}`", _as_code(hint), text] for name, hint, text in [*_fields(kind), *short])
    yield table(["attribute", "type", "meaning"], rows)
    for name, (hint, text) in properties.items():
        if len(text) > 1:
            yield from [
                f"#### `{kind.__name__}.{name}`",
                fenced(f"{name}: {type_name(hint)}"),
                *text,
            ]
    for name, member in members.items():
        if name not in properties and inspect.isroutine(member):
            yield f"#### `{kind.__name__}.{name}`"
            yield from _function(name, member)


def _members(kind):
    own = (base for base in kind.__mro__ if base.__module__.startswith("terazi."))
    names = [name for base in own for name in vars(base) if not name.startswith("_")]
    return {name: getattr(kind, name, None) for name in names}


def _fields(kind):
    described = {each.name: each.meaning for each in Docstring(kind).entries("Attributes")}
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    public = (each for each in fields if not each.name.startswith("_"))
    return [(each.name, each.type, described.get(each.name, "")) for each in public]


def _property(kind, name):
    """Its type and paragraphs. One that overrides another need not repeat the docstring."""
    versions = (vars(base)[name] for base in kind.__mro__ if name in vars(base))
    getters = [each.fget if isinstance(each, property) else each.func for each in versions]
    documented = next((each for each in getters if each.__doc__), getters[0])
    return inspect.signature(getters[0]).return_annotation, Docstring(documented).paragraphs()


def _as_code(hint):
    return f"`{type_name(hint) or 'Any'}`"
