"""Every message is marked for gettext, is whole, and has named places."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import terazi

ROOT = Path(terazi.__file__).parent
MARKS = {
    "gettext": slice(0, 1),
    "N_": slice(0, 1),
    "ngettext": slice(0, 2),
    "pgettext": slice(1, 2),
}
PROSE = re.compile(r"(?<![\w\\%.-])[A-Za-z][a-z]*,? [a-z]{2,}\b(?!=)")
EXCUSE = "# not a message"
"""On the first line of text that is for a program: a grammar, a file format, a style."""


def is_mark(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) in MARKS


def is_filled_mark(node):
    filled = isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "format"
    return filled and is_mark(node.func.value)


def places(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def templates(mark):
    return mark.args[MARKS[mark.func.id]]


def faults_of_marks(node):
    if is_mark(node):
        for template in templates(node):
            if isinstance(template, ast.JoinedStr | ast.BinOp):
                yield "a message is built before it is looked up"
            elif isinstance(template, ast.Constant):
                if not all(name.isidentifier() for name in places(template.value)):
                    yield "a place has no plain name"
                if template.value != template.value.strip():
                    yield "a message is a piece of a sentence"
    if is_filled_mark(node) and all(keyword.arg for keyword in node.keywords):
        known = [each for each in templates(node.func.value) if isinstance(each, ast.Constant)]
        wanted = set().union(*(places(each.value) for each in known))
        if known and (node.args or wanted != {keyword.arg for keyword in node.keywords}):
            yield "the places and their values differ"
    joins = isinstance(node, ast.BinOp | ast.AugAssign | ast.FormattedValue)
    if joins and any(is_mark(part) or is_filled_mark(part) for part in ast.iter_child_nodes(node)):
        yield "a message is glued to other text"
    elif isinstance(node, ast.FormattedValue) and any(map(is_mark, ast.walk(node))):
        yield "a message inside an f-string is not extracted on Python 3.11"


def unmarked_texts(node):
    """String constants, but for docstrings, assertions and marked messages."""
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if is_docstring or is_mark(node) or isinstance(node, ast.Assert):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    for child in ast.iter_child_nodes(node):
        if isinstance(node, ast.JoinedStr):  # from Python 3.12 its parts have lines of their own
            ast.copy_location(child, node)
        yield from unmarked_texts(child)


def faults(source):
    tree, lines = ast.parse(source), source.splitlines()
    found = [(node.lineno, fault) for node in ast.walk(tree) for fault in faults_of_marks(node)]
    for text in unmarked_texts(tree):
        excused = any(EXCUSE in line for line in lines[max(text.lineno - 2, 0) : text.end_lineno])
        if PROSE.search(text.value) and not excused:
            found.append((text.lineno, f"unmarked prose: {text.value[:40]!r}"))
    return found


@pytest.mark.parametrize("package", sorted(each.name for each in ROOT.glob("[a-z]*/")))
def test_messages_are_marked_and_whole(package):
    found = [
        f"{file.relative_to(ROOT)}:{line}: {fault}"
        for file in sorted((ROOT / package).rglob("*.py"))
        for line, fault in faults(file.read_text(encoding="utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "source",
    [
        'raise InputError(f"{name} has no rows.")',
        'gettext(f"{name}.")',
        'gettext("{} is empty.").format(name)',
        'gettext("{name} is empty.").format(source=name)',
        'said = gettext("It scored") + better',
        'said += gettext(" which may be chance.")',
    ],
)
def test_the_check_finds_each_kind_of_fault(source):
    assert faults(source)
