"""How a table is to be read, as an address holds it: each choice under its option's name."""

from typing import Any

from flask import abort
from werkzeug.datastructures import MultiDict

ENCODINGS = ("utf-8", "cp1254", "cp1252", "cp1250", "cp1251", "utf-16", "utf-16-le", "utf-16-be")
KINDS = ("numeric", "nominal", "ordinal", "text", "ignore")
"""The options that say what a column is."""
REPEATED = (*KINDS, "missing", "not_missing", "skip")
SINGLE = (
    *("target", "weight", "weight_kind"),
    *("encoding", "separator", "decimal", "dates", "sheet", "header"),
)

Query = dict[str, Any]
"""Each name's list of values. As `Any`, it can be spread into `url_for`."""


def sent(args: MultiDict[str, str], name: str) -> list[str]:
    """A column's name may have a line break, which a form sends as two characters."""
    return [each.replace("\r\n", "\n") for each in args.getlist(name)]


def reading_query(args: MultiDict[str, str]) -> Query:
    """The choices among `args`, to carry on: `url_for(..., **query)` or `parts.hidden(query)`."""
    given = {name: list(filter(None, sent(args, name))) for name in (*SINGLE, *REPEATED)}
    return {
        name: values[-1:] if name in SINGLE else list(dict.fromkeys(values))
        for name, values in given.items()
        if values
    }


def reading_options(args: MultiDict[str, str]) -> dict[str, Any]:
    """The same choices as keywords of `TableOptions`, and so of `describe` and `compare`."""
    query = reading_query(args)
    options: dict[str, Any] = {
        name: values[0] if name in SINGLE else tuple(values) for name, values in query.items()
    }
    if options.get("encoding", "utf-8") not in ENCODINGS:  # Python imports a codec by its name
        abort(400)
    if "header" in options:
        options["header"] = options["header"] == "yes"
    if "skip" in options:
        if not all(line.isdecimal() and len(line) < 10 for line in options["skip"]):
            abort(400)
        options["skip"] = tuple(map(int, options["skip"]))
    return options
