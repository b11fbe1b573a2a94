"""The scores that take settings, and how they are typed: f_score:beta=2."""

from dataclasses import asdict, dataclass, fields
from typing import ClassVar

from terazi.compute.arrays import Floats, ratio
from terazi.messages.document import exact, number
from terazi.messages.errors import InputError
from terazi.messages.names import locate
from terazi.messages.translation import gettext
from terazi.messages.wording import quote
from terazi.metrics.confusion import Margins, f_beta

LARGEST_SETTING = 1_000_000


@dataclass(frozen=True)
class FScore:
    """Recall counts `beta` times as much as precision."""

    name: ClassVar[str] = "f_score"
    example: ClassVar[str] = "f_score:beta=2"

    beta: float = 1.0

    @property
    def title(self) -> str:
        return gettext("F{beta}").format(beta=number(self.beta))

    def __call__(self, margins: Margins) -> Floats:
        return f_beta(margins, self.beta)


@dataclass(frozen=True)
class WeightedAccuracy:
    """Of one class against the rest, with a weight for each of the four cells."""

    name: ClassVar[str] = "weighted_accuracy"
    example: ClassVar[str] = "weighted_accuracy:tp=2,fn=2,fp=1,tn=1"

    tp: float = 1.0
    fn: float = 1.0
    fp: float = 1.0
    tn: float = 1.0

    def __post_init__(self) -> None:
        if not (self.tp or self.tn) or not (self.fn or self.fp):
            raise InputError(
                gettext("Weighted accuracy needs a weight above 0 for tp or tn, and for fn or fp.")
            )

    @property
    def title(self) -> str:
        return gettext("weighted accuracy")

    def __call__(self, margins: Margins) -> Floats:
        right = self.tp * margins.hits + self.tn * margins.true_negatives
        wrong = self.fn * margins.false_negatives + self.fp * margins.false_positives
        return ratio(right, right + wrong)


Adjustable = FScore | WeightedAccuracy
ADJUSTABLE: dict[str, type[Adjustable]] = {each.name: each for each in (FScore, WeightedAccuracy)}


def with_settings(kind: type[Adjustable], typed: str) -> Adjustable:
    """`typed` is what follows the colon, as in "tp=2,fn=5"."""
    names = [field.name for field in fields(kind)]
    settings: dict[str, float] = {}
    for setting in filter(str.strip, typed.split(",")):
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals:
            message = gettext(
                "Write a metric's settings as in {example}, with a point for any decimals."
            )
            raise InputError(message.format(example=kind.example))
        problem = gettext("{metric} has no setting {name}.")
        name = names[locate(key, names, problem, metric=kind.name)]
        if name in settings:
            message = gettext("{metric} is given {name} twice.")
            raise InputError(message.format(metric=kind.name, name=name))
        settings[name] = _value(name, value)
    return kind(**settings)


def spec_of(formula: Adjustable) -> str:
    """One spelling for each metric, without the settings that are at their defaults."""
    defaults = asdict(type(formula)())
    changed = [
        f"{name}={exact(value)}"
        for name, value in asdict(formula).items()
        if value != defaults[name]
    ]
    return f"{formula.name}:{','.join(changed)}" if changed else formula.name


def _value(name: str, typed: str) -> float:
    try:
        if 0 <= (value := float(typed)) <= LARGEST_SETTING:
            return value
    except ValueError:
        pass
    message = gettext("{name} must be a number from 0 to {most:,}, not {value}.")
    raise InputError(message.format(name=name, most=LARGEST_SETTING, value=quote(typed)))
