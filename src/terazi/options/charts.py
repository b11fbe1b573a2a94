"""Asking for a chart in a file."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from terazi.io.files import PathLike, display_name, extension
from terazi.messages.errors import InputError
from terazi.messages.translation import N_, gettext
from terazi.options.declaration import Options, option


def picture_format(path: PathLike) -> str:
    if (form := extension(path)) not in ("svg", "png", "pdf"):
        message = gettext("A chart is written as .svg, .png or .pdf, not as {file}.")
        raise InputError(message.format(file=display_name(path)))
    return form


@dataclass(frozen=True)
class ChartFile:
    """It passes for its path, so that it is checked with a command's other files."""

    name: str
    path: str

    def __fspath__(self) -> str:
        return self.path

    def __str__(self) -> str:
        return self.path


def _chart_files(_name: str, pairs: Any) -> tuple[ChartFile, ...]:
    files = tuple(ChartFile(name, path) for name, path in pairs)
    for each in files:
        picture_format(each.path)
    return files


@dataclass(frozen=True, kw_only=True)
class ChartOption(Options):
    charts: Sequence[ChartFile] = option(
        (),
        N_(
            "A chart's name and a .svg, .png or .pdf file for it, as in --chart roc roc.png. Others"
            " include threshold and validation."
        ),
        check=_chart_files,
        typed_as=Sequence[tuple[str, str]],
        flag="--chart",
        file="written",
        repeated=False,
    )
