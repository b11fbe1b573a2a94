"""Gathering a file's variables and tables, which may come in any order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from terazi.bayesnet.network import FileNode, Network
from terazi.messages.errors import InputError
from terazi.messages.wording import quote


@dataclass
class Definitions:
    source: str
    name: str = "network"
    _states: dict[str, tuple[Sequence[str], int]] = field(default_factory=dict)
    _tables: dict[str, FileNode] = field(default_factory=dict)

    def place(self, line: int) -> str:
        return f"{self.source}, line {line:,}"

    def fault(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.place(line)}: {problem}")

    def add_variable(self, name: str, states: Sequence[str], line: int) -> None:
        if name in self._states:
            raise self.fault(line, f"{quote(name)} is declared twice.")
        if not states or len(set(states)) < len(states):
            raise self.fault(line, f"{quote(name)} needs states, each with a name of its own.")
        self._states[name] = states, line

    def add_table(
        self, name: str, parents: Sequence[str], table: Any, line: int, **more: Any
    ) -> None:
        if name in self._tables:
            raise self.fault(line, f"{quote(name)} has a second table.")
        self._tables[name] = FileNode((), table, parents, self.place(line), **more)

    def size_of(self, name: str) -> int:
        return len(self._states[name][0]) if name in self._states else 1

    def numbers(self, words: Sequence[str], line: int) -> list[float]:
        try:
            return [float(word) for word in words]
        except ValueError as error:
            raise self.fault(line, f"{str(error).partition(': ')[2]} is not a number.") from None

    def network(self) -> Network:
        for name, table in self._tables.items():
            if name not in self._states:
                raise InputError(f"{table.place}: {quote(name)} has a table, but is not declared.")
        for name, (_, line) in self._states.items():
            if name not in self._tables:
                raise self.fault(line, f"{quote(name)} has no table.")
        if not self._states:
            raise InputError(f"{self.source} declares no variable.")
        nodes = {
            name: replace(self._tables[name], states=its) for name, (its, _) in self._states.items()
        }
        return Network(nodes, self.name)
