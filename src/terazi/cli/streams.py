"""The encoding of standard output and standard error."""

import codecs
import os
import sys
import unicodedata

_STAND_INS = {
    **{"ı": "i", "→": "->", "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "±": "+/-"},
    **{"×": "x", "·": "*", "−": "-", "–": "-", "—": "-", "’": "'", "“": '"', "”": '"'},
    **{"√": "sqrt", "Σ": "sum", "²": "^2", "∞": "inf", "←": "<-", "′": "'"},
}


def prepare_streams() -> None:
    """UTF-8, unless the user asked Python for another encoding.

    A Windows console takes UTF-8 from Python whatever its code page. A pipe or a file would get
    the system's code page, which may lack Turkish letters and the letters of a user's table.
    """
    is_chosen = os.environ.get("PYTHONIOENCODING", "").partition(":")[0]
    is_legacy_console = os.environ.get("PYTHONLEGACYWINDOWSSTDIO")
    codecs.register_error("terazi-nearest", _nearest_spelling)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed before we started
            setattr(sys, name, open(os.devnull, "w"))  # noqa: PTH123, SIM115
        stream = getattr(sys, name)
        keeps_own = is_chosen or (is_legacy_console and stream.isatty())
        stream.reconfigure(encoding=None if keeps_own else "utf-8", errors="terazi-nearest")


def _nearest_spelling(error: UnicodeError) -> tuple[str, int]:
    """For a character that the encoding lacks: s for ş, beta for β, or else its code."""
    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    if (name := unicodedata.name(character, "")).startswith("GREEK SMALL LETTER"):
        return name.split()[3].lower(), error.start + 1
    unaccented = unicodedata.normalize("NFKD", character).encode("ascii", "ignore")
    spelling = (unaccented or character.encode("ascii", "backslashreplace")).decode()
    return _STAND_INS.get(character, spelling), error.start + 1
