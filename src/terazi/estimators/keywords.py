"""An estimator's signature and docstring, made from the fields that declare its settings."""

import ast
import inspect
import operator
import textwrap
from contextlib import suppress
from dataclasses import fields
from functools import cache, reduce, wraps
from itertools import pairwise
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from terazi.estimators.base import TableClassifier
from terazi.learners.contract import Method
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import gettext

Estimator = TypeVar("Estimator", bound=type)

# not a message
CLASSES = """\
classes_ : ndarray
    The classes, sorted, in the order of the columns of `predict_proba`.
"""
# not a message
ATTRIBUTES = """\
model_ : terazi.Model
    The trained model, which can explain, draw and save itself.
feature_importances_ : ndarray
    Each column's share of how far the columns move a prediction. A model of text, or of
    several dates, has none.
n_features_in_ : int
    The number of columns that `fit` was given.
feature_names_in_ : ndarray of str
    Their names, if `X` was a frame whose columns are named by strings.
"""
# not a message
EXAMPLE = """\
>>> import terazi
>>> from sklearn.datasets import load_iris
>>> X, y = load_iris(return_X_y=True)
>>> terazi.{name}().fit(X, y).predict(X[:2])
array({predicted})
"""


class UnknownSettingError(InputError, TypeError):
    """Also what Python raises for an unknown keyword, since programs catch that."""


def published(kind: Estimator) -> Estimator:
    """Show a dataclass's settings to `help` and `inspect`, and answer a misspelt one helpfully."""
    settings = _settings(kind)
    _replace_constructor(kind, settings)
    kind.__doc__ = _docstring(kind, settings)
    return kind


def _settings(kind: type) -> list[inspect.Parameter]:
    """The method's own come first, and last those that every method has."""
    shared = {field.name for field in fields(Method)}
    declared = inspect.signature(kind).parameters.values()
    return [
        each.replace(annotation=_plain_type(each.annotation))
        for each in sorted(declared, key=lambda each: each.name in shared)
    ]


def _replace_constructor(kind: Any, settings: list[inspect.Parameter]) -> None:
    generated, names = kind.__init__, [each.name for each in settings]

    @wraps(generated)
    def constructor(self: Any, *arguments: Any, **keywords: Any) -> None:
        problem = gettext("The model {model} has no setting {name}.")
        try:
            named = {
                names[locate(key, names, problem, model=kind.__name__)]: value
                for key, value in keywords.items()
            }
        except InputError as error:
            raise UnknownSettingError(*error.args) from None
        generated(self, *arguments, **named)

    owner = inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    vars(constructor)["__signature__"] = inspect.Signature([owner, *settings])
    constructor.__annotations__ = {each.name: each.annotation for each in settings}
    kind.__init__ = constructor


def _plain_type(hint: Any) -> Any:
    """Without the ranges and refusals that `Annotated` attaches."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _plain_type(parts[0])
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(_plain_type, parts))
    if origin in (list, dict):
        return origin[tuple(map(_plain_type, parts))]
    return hint


def _type_in_words(hint: Any) -> str:
    """As numpydoc writes a type."""
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        *others, last = map(_type_in_words, parts)
        return f"{', '.join(others)} or {last}"
    if origin is Literal:
        return "{" + ", ".join(map(repr, parts)) + "}"
    name: str = (origin or hint).__name__
    return {"NoneType": "None", "Mapping": "dict", "Iterable": "list"}.get(name, name)


def _docstring(kind: type, settings: list[inspect.Parameter]) -> str:
    meanings: dict[str, str] = {}
    for base in reversed(kind.__mro__):
        if base is not kind and base.__module__.startswith("terazi."):
            meanings |= _field_docstrings(base)
    parameters = "".join(
        f"{each.name} : {_type_in_words(each.annotation)}, default={each.default!r}\n"
        f"{textwrap.indent(textwrap.fill(meanings.get(each.name, ''), 84), '    ')}\n"
        for each in settings
    )
    classifies = issubclass(kind, TableClassifier)
    predicted = "[0, 0]" if classifies else "[0., 0.]"
    sections = {
        "Parameters": parameters,
        "Attributes": CLASSES + ATTRIBUTES if classifies else ATTRIBUTES,
        "Examples": EXAMPLE.format(name=kind.__name__, predicted=predicted),
    }
    headed = (f"{title}\n{'-' * len(title)}\n{text}" for title, text in sections.items())
    return "\n".join([f"{inspect.getdoc(kind)}\n", *headed])


@cache
def _field_docstrings(kind: type) -> dict[str, str]:
    """Editors read the string under a field from the source, and Python keeps it nowhere else."""
    found = {}
    with suppress(OSError):  # a frozen program has no source, and still needs its estimators
        definition: Any = ast.parse(inspect.getsource(kind)).body[0]
        for statements in pairwise(definition.body):
            match statements:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                    found[name] = " ".join(text.split())
    return found
