"""KEEL's .dat: ARFF with ranges after the types, and lists of the inputs and the outputs."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from terazi.data.cells import Cells
from terazi.data.formats.arff import read_arff
from terazi.data.schema import Column

_RANGE = re.compile(r"\b(real|integer|numeric)\s*\[[^\[\]]*\]\s*$", re.IGNORECASE)
_ROLE = re.compile(r"\s*@(input|output)s?\b(.*)", re.IGNORECASE)
_NULL = re.compile(r"<null>", re.IGNORECASE)


def is_keel(lines: Iterable[str]) -> bool:
    """By its first words, since any table may be called .dat."""
    first = next((line for line in map(str.strip, lines) if line and line[0] != "%"), "")
    return re.match(r"@(relation|attribute)(\s|$)", first, re.IGNORECASE) is not None


def read_keel(lines: Iterable[str], source: str) -> Cells:
    roles: dict[str, list[str]] = {"input": [], "output": []}

    def as_arff() -> Iterator[str]:
        for line in lines:
            if role := _ROLE.match(line):
                names = (name.strip().strip("'\"") for name in role[2].split(","))
                roles[role[1].lower()] += filter(None, names)
                yield "\n"  # so that the lines keep their numbers
            elif line.lstrip().startswith("@"):
                yield _RANGE.sub(r"\1", line)
            else:
                yield _NULL.sub("?", line)

    cells = read_arff(as_arff(), source)
    inputs, outputs = ([cells.name(name) for name in names] for names in roles.values())
    if not outputs:
        outputs = [name for name in cells.columns if inputs and name not in inputs][-1:]
    target = outputs[0] if outputs else None
    used = {*(inputs or cells.columns.keys() - outputs), target}
    unused = {name: Column(name, "ignored") for name in cells.columns if name not in used}
    return replace(cells, declared=cells.declared | unused, target=target)
