"""Spelling out control codes, so that users' text is shown and never obeyed."""

import re

from terazi.messages.message import retold

_CONTROLS = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def harmless(text: str) -> str:
    """All text passes here on its way to a reader, so a message is also put in their language."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), retold(text))


def harmless_json(text: str) -> str:
    """For JSON on one line, which keeps its meaning."""
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
