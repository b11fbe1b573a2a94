"""From Python 3.14 an annotation is read late, when a class's members hide the module's names."""

import ast
from pathlib import Path

import terazi

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def members(definition):
    for node in definition.body:
        if isinstance(node, FUNCTIONS):
            yield node.name
        elif isinstance(node, ast.AnnAssign):
            yield ast.unparse(node.target)


def annotations(definition):
    for node in definition.body:
        if isinstance(node, FUNCTIONS):
            yield node.returns
            yield from (getattr(each, "annotation", None) for each in ast.walk(node.args))
        elif isinstance(node, ast.AnnAssign):
            yield node.annotation


def hidden_names(source):
    for definition in ast.walk(ast.parse(source)):
        if isinstance(definition, ast.ClassDef):
            parts = (part for each in annotations(definition) if each for part in ast.walk(each))
            used = {part.id for part in parts if isinstance(part, ast.Name)}
            yield from (f"{definition.name}.{name}" for name in used & set(members(definition)))


def test_no_member_hides_a_name_that_its_class_s_annotations_use():
    files = Path(terazi.__file__).parent.rglob("*.py")
    assert [name for file in files for name in hidden_names(file.read_bytes())] == []


def test_a_field_or_a_later_method_that_hides_a_name_is_found():
    assert list(hidden_names("class A:\n policy: policy.Record")) == ["A.policy"]
    assert list(hidden_names("class A:\n def f(s) -> set: ...\n def set(s): ...")) == ["A.set"]
