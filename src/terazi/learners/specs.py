"""From what users call a model, such as "knn:k=5,vote=inverse", to a learner."""

from terazi.errors import InputError, quote
from terazi.learners.catalog import learner_class
from terazi.learners.contract import Learner
from terazi.learners.settings import setting_name, setting_value


def learner_for(spec: str) -> Learner:
    name, _, settings = spec.partition(":")
    kind = learner_class(name)
    values = {}
    for setting in filter(str.strip, settings.split(",")):
        key, equals, value = setting.partition("=")
        if not equals:
            raise InputError(f"In {quote(spec)}, write each setting as NAME=VALUE, as in knn:k=5.")
        key = setting_name(kind, key)
        values[key] = setting_value(kind, key, value.strip())
    return kind(**values)
