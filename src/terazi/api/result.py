"""What every result can do."""

from abc import ABC, abstractmethod
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from terazi.io.files import PathLike, check_outputs, write_text
from terazi.messages.document import Block, plain
from terazi.messages.errors import Notice
from terazi.messages.language import in_english
from terazi.messages.names import locate
from terazi.messages.text import as_text
from terazi.messages.translation import gettext
from terazi.report import markup

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from terazi.report.charts import Chart


def warning_line(notice: Notice) -> str:
    return gettext("Warning [{code}]: {problem}").format(code=notice.code, problem=notice.message)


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
        """All the figures as plain data: what the command prints with `--json`.

        An undefined figure is None, and messages are in English.
        """
        with in_english():
            warnings = [asdict(notice) for notice in self.warnings]
            return dict(plain(self._entries() | {"warnings": warnings}))

    def _text(self) -> str:
        return as_text(self._blocks())

    def __repr__(self) -> str:
        warnings = map(warning_line, self.warnings)
        return as_text([*self._blocks(), *warnings])

    def _repr_html_(self) -> str:
        return markup.fragment(markup.blocks(self._blocks()), markup.warnings(self.warnings))


class Reported(Result):
    """A result with charts. Its methods import matplotlib only when they are called."""

    @abstractmethod
    def _charts(self, wanted: str | None = None) -> "dict[str, Chart]": ...

    @abstractmethod
    def _page(self) -> str: ...

    def chart(self, name: str) -> "Figure":
        """One of the report's charts.

        Parameters
        ----------
        name
            Such as "scores" or "roc". A wrong name gets a list of the right ones.

        Returns
        -------
        matplotlib.figure.Figure
            To show, change or save.
        """
        return self._chart(name).figure()

    def _chart(self, name: str) -> "Chart":
        charts = self._charts(str(name))
        names = list(charts)
        return charts[names[locate(name, names, gettext("This result has no chart {name}."))]]

    def _save_chart(self, name: str, path: PathLike) -> None:
        from terazi.report.charts import save_chart

        save_chart(self._chart(name), path)

    def save_report(self, path: PathLike) -> None:
        """Write one HTML file that works offline and holds none of the table's rows.

        Parameters
        ----------
        path
            The file to write.
        """
        check_outputs([path])
        write_text(path, self._page())
