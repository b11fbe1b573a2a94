"""The options of `compare` that the question folds away. A request can set no other."""

import re
from dataclasses import dataclass
from typing import Any, Literal, get_args

from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.messages.typed_numbers import typed_number
from terazi.messages.wording import quote
from terazi.options.declaration import DECIDING, TESTING, Option, declared
from terazi.options.jobs import CompareOptions

LABELS = {
    "metric": N_("Rank the models by"),
    "threshold": N_("Fixed threshold"),
    "recall": N_("Recall to reach"),
    "precision": N_("Precision to reach"),
    "refer": N_("Cost of asking a person"),
    "prior": N_("Classes' shares in use"),
    "resampling": N_("Testing scheme"),
    "group": N_("Keep groups together"),
    "time": N_("Order in time"),
    "by": N_("Results group by group"),
    "margin": N_("Negligible difference"),
    "time_limit": N_("Time limit in seconds"),
    "seed": N_("Random seed"),
    "jobs": N_("Threads"),
    "learning_curves": N_("Learning curves"),
    "validation_curves": N_("Validation curves"),
    "importance": N_("Columns' importance"),
    "steps": N_("The working"),
    "all_steps": N_("Show every step"),
}
"""Their controls derive from their declarations. Those of `MAIN_LABELS` have their own."""
MAIN_LABELS = {
    "positive": N_("Which class matters?"),
    "costs": N_("What does each mistake cost?"),
    "top": N_("How many cases can you act on?"),
    "models": N_("Which models should be tried?"),
    "test": N_("A separate table to test on"),
}
_OWN_HINTS = {
    "metric": N_("By default cost, if you give costs, and otherwise accuracy."),
    "validation_curves": N_(
        "The error at each value of a setting. It needs a model such as knn:k=1/5/15."
    ),
}
"""Where an option's help speaks of typing that the page does for the user."""
_COLUMNS = ("group", "time", "by")
_FOR_TWO_CLASSES = ("threshold", "recall", "precision")

_FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]*")

Control = Literal["checkbox", "number", "text", "column", "metric"]


@dataclass(frozen=True)
class Field:
    option: Option

    @property
    def name(self) -> str:
        return self.option.name

    @property
    def label(self) -> str:
        return gettext(LABELS[self.name])

    @property
    def hint(self) -> str:
        return gettext(_OWN_HINTS.get(self.name, self.option.help))

    @property
    def control(self) -> Control:
        if self.name == "metric":
            return "metric"
        if self.name in _COLUMNS:
            return "column"
        if self.option.hint is bool:
            return "checkbox"
        typed = self.option.typed_as or self.option.hint
        types = {typed, *get_args(typed)}
        return "number" if types & {int, float} else "text"

    def value(self, typed: str) -> Any:
        """Checked as the option is, but under the label that the user sees."""
        value: Any = typed
        if self.control == "checkbox":
            value = True
        elif self.control == "number":
            value = _number_in(typed, self.label)
        return self.option.check(quote(self.label), value) if self.option.check else value


def fields(n_classes: int = 2) -> list[Field]:
    options = declared(CompareOptions)
    names = [name for name in LABELS if n_classes == 2 or name not in _FOR_TWO_CLASSES]
    return [Field(options[name]) for name in names]


def fields_by_heading(n_classes: int) -> dict[str, list[Field]]:
    groups: dict[str, list[Field]] = {DECIDING: [], TESTING: [], N_("More results"): []}
    deciding, testing, extras = groups.values()
    for field in fields(n_classes):
        if field.control == "checkbox":
            extras.append(field)
        else:
            (deciding if field.option.heading == DECIDING else testing).append(field)
    return {gettext(heading): group for heading, group in groups.items()}


def _number_in(typed: str, label: str) -> float:
    if (number := typed_number(typed)) is None:
        message = gettext("{label} needs a number, not {typed}.")
        raise InputError(message.format(label=quote(label), typed=quote(typed)))
    return int(number) if number.is_integer() else number


def with_labels(message: str) -> str:
    """A message of the library, with each option that the form has called as it is there."""
    options = declared(CompareOptions)
    labels = {options[name].spelling: label for name, label in (LABELS | MAIN_LABELS).items()}

    def label_of(flag: re.Match[str]) -> str:
        return quote(gettext(labels[flag[0]])) if flag[0] in labels else flag[0]

    return _FLAG.sub(label_of, message)
