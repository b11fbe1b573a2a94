"""Keeping a file that the browser sent. A request names it by number, never by its path."""

import re
import tempfile
from pathlib import Path

from flask import request

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.web.workspace import workspace

MOST_MEGABYTES = 500
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]')
_LONGEST_NAME = 60  # in characters, of up to four bytes each


def new_path(name: str) -> Path:
    """In a folder of its own, so that it keeps the name and ending that the user knows."""
    safe_name = _NOT_IN_A_NAME.sub("_", name)[-_LONGEST_NAME:].strip(". ") or "table"
    return Path(tempfile.mkdtemp(dir=workspace().folder), safe_name)


def keep_upload(field: str = "file") -> int:
    """Its number among the workspace's `files`."""
    sent = request.files.get(field)
    if sent is None or not sent.filename:
        raise InputError(gettext("Choose a file first."))
    path = new_path(sent.filename)
    sent.save(path)
    return workspace().files.add(path)


def too_large() -> str:
    message = gettext(
        "This file is larger than the workbench's limit of {limit:,} MB. The command line can"
        " read it."
    )
    return message.format(limit=MOST_MEGABYTES)
