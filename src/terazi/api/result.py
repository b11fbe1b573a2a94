"""What every result can do."""

from abc import ABC, abstractmethod
from dataclasses import asdict
from typing import Any

from terazi.document import Block, plain
from terazi.errors import Notice
from terazi.report.text import as_text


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
