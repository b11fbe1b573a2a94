"""The classes' shares, as users give them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.typed_numbers import typed_number
from terazi.messages.wording import quote
from terazi.options import checks

Prior = Mapping[Any, float] | Iterable[str] | str
"""{class: share}, or sentences such as "bad=0.05"."""

ROUNDING = 0.011
"""Shares of all the classes may miss 1 by this much, as three of 0.33 do."""


def prior_sentences(name: str, prior: Any) -> tuple[str, ...] | None:
    """The option's settled form, in which it can be typed again."""
    if hasattr(prior, "items"):
        sentences = [f"{label}={share}" for label, share in prior.items()]
    else:
        sentences = [part for each in checks.names(name, prior) for part in _parts(each)]
    total = sum(share for _, share in set(map(class_and_share, sentences)))
    if total > 1 + ROUNDING:
        message = gettext("The shares of --prior add up to {total:g}, which is more than 1.")
        raise InputError(message.format(total=total))
    return tuple(sentences) or None


def class_and_share(sentence: str) -> tuple[str, float]:
    label, _, text = (part.strip() for part in sentence.rpartition("="))
    share = (typed_number(text.strip("%")) or 0) / (100 if "%" in text else 1)
    if not (label and 0 < share < 1):
        message = gettext(
            '--prior should read "CLASS=SHARE", with a share above 0 and below 1, as in "bad=0.05"'
            ' or "bad=5%", not {given}.'
        )
        raise InputError(message.format(given=quote(sentence)))
    return label, share


def _parts(text: str) -> list[str]:
    """Of "a=0.2, b=0.3". A class's name may hold a comma too."""
    return re.sub(r"(=\s*[\d.%]+(?:,[\d%]+(?=\s*,))?)\s*,(?=[^=]+=)", "\\1\n", text).split("\n")
