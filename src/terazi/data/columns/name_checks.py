"""Warnings where a name or a value suggests that a default is not what the user meant."""

import re
from collections.abc import Iterable, Sequence

from terazi.data.class_names import class_key
from terazi.data.columns.spellings import FEW
from terazi.data.columns.text import ColumnText
from terazi.messages.doubts import Doubt, with_doubt
from terazi.messages.errors import Notice
from terazi.messages.names import fold
from terazi.messages.translation import gettext
from terazi.messages.wording import quote

_TARGET_NAME = re.compile(
    r"(class|label|target|outcome|s[iı]n[iı]f|etiket|hedef|klasse)(e?s)?"
    r"([ _.-]?(class|label|name|variable|value|etiketi|değişken))?"
)
_NEGATIVES = ("0", "-1", "no", "n", "false", "negative", "neg", "hayır", "hayir", "yanlış", "nein")
_AFFIRMATIVES = ("1", "yes", "y", "true", "positive", "pos", "evet", "doğru", "ja")
_REGIONS = ("EMEA", "APAC", "LATAM")


def likely_target_notices(target: str, others: Iterable[str]) -> list[Notice]:
    """For a target that was taken only because it is the last column."""
    likely = [name for name in others if _TARGET_NAME.fullmatch(fold(name))]
    if not likely or _TARGET_NAME.fullmatch(fold(target)):
        return []
    message = gettext(
        "The last column, {target}, was taken for the class, but {column} is named like one."
        " Say which is meant with --target."
    ).format(target=quote(target), column=quote(likely[0]))
    return [with_doubt(Notice("likely-target", message), Doubt("likely_target", (likely[0],)))]


def positive_class_notices(
    classes: Sequence[str], positive: int | None, given: object
) -> list[Notice]:
    """Where the default makes a no the positive class, beside a yes."""
    if given is not None or positive is None:
        return []
    taken, other = classes[positive], classes[1 - positive]
    says_no = class_key(taken) in map(class_key, _NEGATIVES)
    if not (says_no and class_key(other) in map(class_key, _AFFIRMATIVES)):
        return []
    message = gettext(
        "By default the positive class is {label}, so recall, precision and thresholds are about"
        " {label}. Give --positive {other} if they should be about {other}."
    ).format(label=quote(taken), other=quote(other))
    return [Notice("positive-class", message)]


def missing_mark_notices(column: ColumnText) -> list[Notice]:
    """Where NA was read as a blank among codes like it, such as those of countries."""
    if "NA" not in column.blank_marks or "NA" in column.options.missing:
        return []
    if not column.has_cell("NA"):
        return []
    values = column.distinct.drop_nulls().unique()
    are_codes = values.str.contains(r"^[A-Z]{2}$").sum() > (1 - FEW) * len(values)
    if not (are_codes or values.is_in(_REGIONS).any()):
        return []
    message = gettext(
        "In {column}, 'NA' was read as a blank, but it looks like the other codes there."
        " If it is a value, such as Namibia or North America, give --not-missing NA."
    ).format(column=quote(column.name))
    return [
        with_doubt(Notice("missing-mark", message), Doubt("missing_mark", (column.name,), "NA"))
    ]
