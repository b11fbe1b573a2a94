"""The parts that every report has."""

import platform
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version

from terazi._version import __version__
from terazi.messages.document import Block, Lines
from terazi.messages.errors import Notice
from terazi.messages.language import with_language_flag
from terazi.messages.translation import gettext
from terazi.report import markup
from terazi.report.charts import Chart
from terazi.report.markup import blocks
from terazi.report.sections import Section


def figures(charts: Mapping[str, Chart], names: Iterable[str]) -> str:
    shown = [
        markup.picture(charts[name].svg(), charts[name].title) for name in names if name in charts
    ]
    return f'<div class="charts">{"".join(shown)}</div>' if shown else ""


def slides(charts: Mapping[str, Chart], names: Iterable[str]) -> str:
    """Wide charts, each on a line of its own."""
    shown = [charts[name] for name in names if name in charts]
    return "".join(markup.picture(each.svg(), each.title, "slide") for each in shown)


def opening(verdict: Iterable[Block], notices: Sequence[Notice], chart: str) -> str:
    words = f'<div class="verdict">{blocks(verdict)}</div>{markup.warnings(notices)}'
    return f'<div class="opening"><div>{words}</div><div>{chart}</div></div>'


def repeating(command: str) -> Section:
    if command.startswith("terazi "):  # not a message
        command = with_language_flag(command)
    versions = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "polars"))
    software = gettext("terazi {version} on Python {python}, with {libraries}.").format(
        version=__version__, python=platform.python_version(), libraries=versions
    )
    title = gettext("To repeat this")
    return Section("command", title, lambda: blocks([Lines([command]), software]))
