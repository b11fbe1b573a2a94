"""From what users call a model, such as "knn:k=1/5/15,vote=inverse", to a learner."""

import math
import re
from collections.abc import Collection
from itertools import product
from typing import Protocol, TypeVar, runtime_checkable

from terazi.learners.catalog import BASELINE, learner_class
from terazi.learners.contract import Learner, Method
from terazi.learners.preparation.deriver import Deriver
from terazi.learners.preparation.discretisation import Discretiser
from terazi.learners.preparation.feature_selection import GeneticSelector
from terazi.learners.settings import setting_name, setting_types, setting_value
from terazi.learners.wrappers.calibration import Calibrator
from terazi.learners.wrappers.tuning import GridSearch
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote

MOST_CANDIDATES = 500
Kind = TypeVar("Kind", bound=Method)


@runtime_checkable
class Interdependent(Protocol):
    """A method some of whose settings rule out others."""

    def check_together(self, typed: Collection[str]) -> None:
        """`typed` names the settings that a SPEC gave, even at their defaults."""


def learner_for(model: object) -> Learner:
    """From a SPEC, one of terazi's estimators, or any scikit-learn classifier."""
    if isinstance(model, str):
        return _from_spec(model)
    if isinstance(model, Method):
        kind = learner_class(model.name)
        return _wrapped(checked(kind, {name: getattr(model, name) for name in setting_types(kind)}))
    from terazi.learners.foreign import Foreign  # imports scikit-learn

    return Foreign(model)


def parse_spec(spec: str) -> tuple[str, dict[str, list[str]]]:
    """Its method's name, and each setting's alternatives as they are written."""
    name, _, written = (part.strip() for part in spec.partition(":"))
    alternatives: dict[str, list[str]] = {}
    for setting in filter(str.strip, re.split(r",(?![^()\[\]]*[)\]])", written)):
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals and key[:1].isdigit() and alternatives:
            message = gettext(
                "In {spec}, a comma parts the settings. Write a fraction with a point, as in"
                " smoothing=0.5, and alternatives as k=1/5/15."
            )
            raise InputError(message.format(spec=quote(spec)))
        if not equals:
            message = gettext("In {spec}, write each setting as NAME=VALUE, as in knn:k=5.")
            raise InputError(message.format(spec=quote(spec)))
        if key in alternatives:
            message = gettext("{spec} sets {setting} twice. Write alternatives as k=1/5/15.")
            raise InputError(message.format(spec=quote(spec), setting=key))
        # A slash in a file's path is no alternative.
        alternatives[key] = (
            [value] if key == "file" else [each.strip() for each in value.split("/")]
        )
    return name, alternatives


def _from_spec(spec: str) -> Learner:
    name, alternatives = parse_spec(spec)
    if math.prod(map(len, alternatives.values())) > MOST_CANDIDATES:
        message = gettext("{spec} has more combinations than the limit of {limit}.")
        raise InputError(message.format(spec=quote(spec), limit=MOST_CANDIDATES))
    grid = [
        dict(zip(alternatives, values, strict=True)) for values in product(*alternatives.values())
    ]
    candidates = [_candidate(name, settings) for settings in grid]
    if len(candidates) == 1:
        return candidates[0]
    varied = [key for key, values in alternatives.items() if len(values) > 1]
    return GridSearch(candidates, [{key: settings[key] for key in varied} for settings in grid])


def _candidate(name: str, settings: dict[str, str]) -> Learner:
    if "." not in name or name.lower() == "c4.5":
        kind = learner_class(name)
        typed = [setting_name(kind, key) for key in settings]
        return _wrapped(checked(kind, dict(settings)), typed)
    from terazi.learners.foreign import foreign_learner

    calibrate = setting_value(learner_class(BASELINE), "calibrate", settings.get("calibrate"))
    learner = foreign_learner(
        name, {key: text for key, text in settings.items() if key != "calibrate"}
    )
    return Calibrator(learner, calibrate) if calibrate else learner


def checked(kind: type[Kind], settings: dict[str, object]) -> Kind:
    named = {setting_name(kind, key): value for key, value in settings.items()}
    return kind(**{key: setting_value(kind, key, value) for key, value in named.items()})


def _wrapped(method: Method, typed: Collection[str] = ()) -> Learner:
    """The method inside the wrappers that its shared settings ask for."""
    if isinstance(method, Interdependent):
        method.check_together(typed)
    learner: Learner = method
    if method.derives_columns:
        learner = Deriver(learner, method.derived_kinds)
    if method.binning or method.cuts:
        learner = Discretiser(learner, method.binning, method.bins, method.cuts or {})
    if method.select:
        learner = GeneticSelector(learner, method.select_population, method.select_generations)
    if method.calibrate:
        learner = Calibrator(learner, method.calibrate)
    return learner
