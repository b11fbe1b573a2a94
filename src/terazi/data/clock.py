"""Times of day, as hours since midnight."""

import math
import re

_TIME = re.compile(
    r"(?P<hour>\d\d?)(?::(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:[.,]\d+)?))?)?"
    r"\s*(?:(?P<morning>a\.?m\.?|öö)|(?P<afternoon>p\.?m\.?|ös))?",
    re.IGNORECASE,
)
SHAPE = r"(?i)^\d+(:\d\d|\s*[ap]\.?m\.?$)"


def hours_of(text: str) -> float | None:
    """None for anything but a time such as 08:30, 14:05:10 or 2:30 PM."""
    if not (time := _TIME.fullmatch(text)):
        return None
    hour = int(time["hour"])
    if time["morning"] or time["afternoon"]:
        if hour > 12:
            return None
        hour = hour % 12 + (12 if time["afternoon"] else 0)
    elif time["minute"] is None:
        return None
    second = float((time["second"] or "0").replace(",", "."))
    hours = (hour * 3600 + int(time["minute"] or 0) * 60 + second) / 3600
    return hours if hours <= 24 else None


def spell(hours: float) -> str:
    """Rounded down to a second, so that a cut still parts the same times."""
    minutes, second = divmod(math.floor(min(max(hours, 0), 24) * 3600 + 1e-4), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}" + (f":{second:02}" if second else "")
