"""From a name such as sklearn.svm.SVC, with settings written as in Python, to a learner."""

import ast
import inspect
from pkgutil import resolve_name
from typing import Any

from sklearn.base import BaseEstimator, ClassifierMixin

from terazi.learners.foreign.boosters import CatBoost, library_of
from terazi.learners.foreign.learner import Foreign, blaming, no_such_setting
from terazi.messages.errors import InputError
from terazi.messages.names import find, locate
from terazi.messages.translation import gettext
from terazi.messages.wording import quote


def foreign_learner(dotted: str, settings: dict[str, str]) -> Foreign:
    kind = _classifier_class(dotted)
    values = {_setting_name(kind, dotted, key): _literal(text) for key, text in settings.items()}
    try:
        estimator = kind(**values)
    except TypeError as error:
        message = gettext("{name} needs more than a SPEC can give: {error}.")
        raise InputError(message.format(name=quote(dotted), error=error)) from None
    with blaming(estimator):
        unknown = library_of(kind).unknown_settings(estimator)
    for name, known in unknown.items():
        raise InputError(no_such_setting(dotted, name, known))
    return Foreign(estimator)


def _classifier_class(dotted: str) -> type:
    """Checked before anything is called, so that a SPEC can build nothing but a classifier."""
    try:
        kind = resolve_name(dotted)
    except (ImportError, AttributeError, ValueError) as error:
        message = gettext("There is no class {name}: {error}.")
        raise InputError(message.format(name=quote(dotted), error=error)) from None
    if not (isinstance(kind, type) and _is_classifier_class(kind)):
        raise InputError(gettext("{name} is not a classifier's class.").format(name=quote(dotted)))
    return kind


def _is_classifier_class(kind: Any) -> bool:
    if issubclass(kind, ClassifierMixin) or isinstance(library_of(kind), CatBoost):
        return True
    if not (issubclass(kind, BaseEstimator) and hasattr(kind, "predict_proba")):
        return False
    # A mixture has probabilities too, but needs no classes to learn from.
    target = inspect.signature(kind.fit).parameters.get("y")
    return target is None or target.default is target.empty


def _setting_name(kind: type, dotted: str, key: str) -> str:
    """A class that takes **kwargs gets any name, and is left to judge it."""
    parameters = inspect.signature(kind).parameters.values()
    names = [each.name for each in parameters if each.kind != each.VAR_KEYWORD]
    if len(names) < len(parameters) and find(key, names) is None:
        return key
    problem = gettext("The model {model} has no setting {name}.")
    return names[locate(key, names, problem, model=dotted)]


def _literal(text: str) -> object:
    try:
        return ast.literal_eval(text.title() if text in ("true", "false", "none") else text)
    except (ValueError, SyntaxError):
        return text
