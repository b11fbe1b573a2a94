"""What every result can do."""

import os
import shlex
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from terazi.document import Block, plain
from terazi.errors import Notice, locate
from terazi.files import PathLike, check_outputs, display_name, write_text
from terazi.report import markup
from terazi.report.text import as_text

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from terazi.report.charts import Chart


class Result(ABC):
    @property
    @abstractmethod
    def warnings(self) -> list[Notice]:
        """What may make the result mislead. Each has a stable `code` and a `message`."""

    @abstractmethod
    def _entries(self) -> dict[str, Any]: ...

    @abstractmethod
    def _blocks(self) -> list[Block]: ...

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints. An undefined figure is None."""
        warnings = [asdict(notice) for notice in self.warnings]
        return dict(plain(self._entries() | {"warnings": warnings}))

    def _text(self) -> str:
        return as_text(self._blocks())

    def __repr__(self) -> str:
        warnings = [f"Warning [{notice.code}]: {notice.message}" for notice in self.warnings]
        return as_text([*self._blocks(), *warnings])

    def _repr_html_(self) -> str:
        return markup.fragment(markup.blocks(self._blocks()), markup.warnings(self.warnings))


class Reported(Result):
    """A result with charts. Its methods import matplotlib only when they are called."""

    @abstractmethod
    def _charts(self) -> "dict[str, Chart]": ...

    @abstractmethod
    def _page(self) -> str: ...

    def chart(self, name: str) -> "Figure":
        """One of the report's charts as a matplotlib figure; docs/report.md lists the names."""
        charts = self._charts()
        return list(charts.values())[
            locate(name, list(charts), "This result has no chart")
        ].figure()

    def save_report(self, path: PathLike) -> None:
        """Write one HTML file that works offline and holds none of the table's rows."""
        check_outputs([path])
        write_text(path, self._page())


def command_line(command: str, tables: Iterable[object], options: Mapping[str, Any]) -> str:
    """The command that repeats a call. A frame, which has no name, stands as TABLE."""
    words = ["terazi", command, *map(_file_word, tables)]
    for name, given in options.items():
        flag = "--" + {"models": "model", "costs": "cost", "scores": "score"}.get(
            name, name
        ).replace("_", "-")
        if name in ("test", "cost_file") and given is not None:
            given = _file_word(given)
        if name == "costs" and isinstance(given, Mapping):
            given = [
                f"{actual} as {predicted}={cost}" for (actual, predicted), cost in given.items()
            ]
        for value in given if isinstance(given, list | tuple | set) else [given]:
            if value is True and name != "positive":
                words.append(flag)
            elif value is False and name != "positive":
                words += ["--no-header"] * (name == "header")
            elif value is not None:
                words += [flag, str(value)]
    return shlex.join(words)


def _file_word(table: object) -> str:
    return display_name(table) if isinstance(table, str | os.PathLike) else "TABLE"
