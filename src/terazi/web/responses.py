"""Answering while work goes on. Status 202 tells waiting.js to ask again."""

from collections.abc import Callable, Hashable
from http import HTTPStatus
from pathlib import Path

from flask import make_response, render_template, send_file
from werkzeug.wrappers import Response

from terazi.messages.translation import gettext
from terazi.web.page_wording import as_the_command_says
from terazi.web.tasks import Task, worded
from terazi.web.uploads import new_path
from terazi.web.workspace import workspace

LONGEST_STEM = 40


def waiting(message: str) -> Response:
    """For an address that leads elsewhere once its work is done."""
    return make_response(render_template("waiting.html", message=message), HTTPStatus.ACCEPTED)


def download(source: Hashable, name: str, save: Callable[[Path], object]) -> Response:
    """The file, as soon as it is written. `source` and `name` say all that it depends on."""
    space = workspace()

    def write(_: Task[Path]) -> Path:
        with as_the_command_says():
            save(path := new_path(name, space))
        return path

    writing = space.tasks.once(worded(source, name), write)
    if writing.wait().is_working:
        return waiting(gettext("Preparing the file…"))
    return send_file(writing.outcome(), as_attachment=True)


def named_after(path: Path, ending: str) -> str:
    """A name for what is made from this file. It cannot be taken for an option."""
    stem = Path(path.name.removesuffix(".gz")).stem.lstrip("-")
    return f"{stem[:LONGEST_STEM]}-{ending}"
