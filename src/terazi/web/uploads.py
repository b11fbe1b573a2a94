"""Keeping a file that the browser sent. A request names it by number, never by its path."""

import os
import re
import shutil
import tempfile
from pathlib import Path
from typing import IO

from flask import abort, request

from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.web.workspace import Workspace, workspace

MOST_MEGABYTES = 500
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]')
_LONGEST_NAME = 60  # in characters, of up to four bytes each


def new_path(name: str, space: Workspace | None = None) -> Path:
    """In a folder of its own, so that it keeps the name and ending that the user knows."""
    safe_name = _NOT_IN_A_NAME.sub("_", name)[-_LONGEST_NAME:].strip(". ") or "table"
    return Path(tempfile.mkdtemp(dir=(space or workspace()).folder), safe_name)


def keep_upload(field: str = "file") -> int:
    """Its number among the workspace's `files`."""
    sent = request.files.get(field)
    if sent is None or not sent.filename:
        raise InputError(gettext("Choose a file first."))
    if sent.stream.seek(0, os.SEEK_END) > MOST_MEGABYTES * 2**20:
        abort(413)
    sent.stream.seek(0)
    return keep(sent.stream, sent.filename, workspace())


def keep(content: IO[bytes], name: str, space: Workspace) -> int:
    """A copy, under its number among the workspace's `files`."""
    path = new_path(name, space)
    with path.open("wb") as copy:
        shutil.copyfileobj(content, copy)
    return space.files.add(path)


def most_request_bytes() -> int:
    """A file of just the limit comes with its form's other fields."""
    return (MOST_MEGABYTES + 1) * 2**20


def too_large() -> str:
    message = gettext(
        "This file is larger than the workbench's limit of {limit:,} MB. The command line can"
        " read it."
    )
    return message.format(limit=MOST_MEGABYTES)
