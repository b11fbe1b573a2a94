"""Gathering a file's variables and tables, which may come in any order."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from terazi.bayesnet.formats.aliases import Aliases
from terazi.bayesnet.nodes import FileNode, fault_at
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.messages.wording import quote


def number_or_fraction(word: str) -> float | None:
    """As 0.025 or 1/40. None if it is neither."""
    top, slash, bottom = word.partition("/")
    try:
        return float(top) / float(bottom) if slash else float(top)
    except (ValueError, ZeroDivisionError):
        return None


@dataclass
class Definitions:
    source: str
    name: str = "network"
    aliases: Aliases = field(default_factory=Aliases)
    _states: dict[str, tuple[Sequence[str], int]] = field(default_factory=dict)
    _tables: dict[str, FileNode] = field(default_factory=dict)

    def place(self, line: int) -> str:
        return gettext("{source}, line {line:,}").format(source=self.source, line=line)

    def fault(self, line: int, problem: str) -> InputError:
        return fault_at(self.place(line), problem)

    def add_variable(self, name: str, states: Sequence[str], line: int) -> None:
        if name in self._states:
            raise self.fault(line, gettext("{name} is declared twice.").format(name=quote(name)))
        if not states or len(set(states)) < len(states):
            raise self.fault(
                line,
                gettext("{name} needs states, each with a name of its own.").format(
                    name=quote(name)
                ),
            )
        self._states[name] = states, line

    def add_table(
        self, name: str, parents: Sequence[str], table: Any, line: int, **more: Any
    ) -> None:
        if name in self._tables:
            raise self.fault(line, gettext("{name} has a second table.").format(name=quote(name)))
        self._tables[name] = FileNode((), table, parents, self.place(line), **more)

    def size_of(self, name: str) -> int:
        return len(self._states[name][0]) if name in self._states else 1

    def numbers(self, words: Sequence[str], line: int) -> list[float]:
        values = []
        for word in words:
            if (value := number_or_fraction(word)) is None:
                raise self.fault(line, gettext("{word} is not a number.").format(word=quote(word)))
            values.append(value)
        return values

    def nodes(self) -> dict[str, FileNode]:
        for name, table in self._tables.items():
            if name not in self._states:
                problem = gettext("{name} has a table, but is not declared.")
                raise fault_at(table.place, problem.format(name=quote(name)))
        for name, (_, line) in self._states.items():
            if name not in self._tables:
                raise self.fault(line, gettext("{name} has no table.").format(name=quote(name)))
        if not self._states:
            raise InputError(gettext("{source} declares no variable.").format(source=self.source))
        nodes = {
            name: replace(self._tables[name], states=states)
            for name, (states, _) in self._states.items()
        }
        return self._with_own_names(nodes) if self.aliases.words else nodes

    def _with_own_names(self, nodes: dict[str, FileNode]) -> dict[str, FileNode]:
        variables, states = self.aliases.names("variable"), self.aliases.names("state")

        def as_states(words: Sequence[str]) -> tuple[str, ...]:
            return tuple(states.get(word, word) for word in words)

        def by_case(rows: Any) -> Any:
            if not isinstance(rows, dict):
                return rows
            return {as_states(case): row for case, row in rows.items()}

        named: dict[str, FileNode] = {}
        for word, node in nodes.items():
            if (name := variables.get(word, word)) in named:
                problem = gettext("{name} is declared twice.").format(name=quote(name))
                raise self.fault(self._states[word][1], problem)
            named[name] = replace(
                node,
                states=as_states(node.states),
                parents=[variables.get(parent, parent) for parent in node.parents],
                table=by_case(node.table),
                row_places=by_case(node.row_places),
            )
        return named
