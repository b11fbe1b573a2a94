"""From format 1, which terazi 1.0.0 wrote, to format 2. Frozen.

Format 1 stored no counts, so they are taken from the arrays' declared shapes. They are not trusted:
loading checks every array against them, and them against their limits.
"""

import unicodedata
from collections.abc import Callable
from typing import Any

Node = dict[str, Any]
ShapeOf = Callable[[str], tuple[int, ...]]


def upgrade(old: Node, shape_of: ShapeOf) -> Node:
    profile = {
        "cuts": [_series(member, shape_of) for member in old["profile"]["cuts"]],
        "shares": old["profile"]["shares"],
    }
    return _pick(old, "format", "terazi", "kind", "name", "rows") | {
        "version": 2,
        "weighting": None,
        "reading": _reading(old["schema"]),
        "learner": _model(old["model"], shape_of),
        "policy": _policy(old, shape_of),
        "promise": {"profile": profile, "held_out": None},
    }


def _pick(node: Node, *keys: str) -> Node:
    return {key: node[key] for key in keys}


def _series(member: str, shape_of: ShapeOf) -> Node:
    return {"length": shape_of(member)[0], "values": member}


def _sort_key(name: str) -> tuple[str, str]:
    """The rule by which 1.0.0 ordered features."""
    folded = unicodedata.normalize("NFC", name).strip().casefold()
    return folded.replace("i\u0307", "i").replace("\u0131", "i"), name


def _reading(schema: Node) -> Node:
    spellings = dict.fromkeys(("decimal", "percent", "date_order"))
    columns = [
        _pick(column, "name", "kind", "levels")
        | spellings
        | {"spaced_words": column["kind"] == "text"}
        for column in schema["columns"]
    ]
    return _pick(schema, "target", "classes", "class_type") | {
        "columns": columns,
        "order": sorted((column["name"] for column in schema["columns"]), key=_sort_key),
        "dialect": {"blank_marks": []}
        | dict.fromkeys(("encoding", "separator", "sheet", "header")),
    }


def _policy(old: Node, shape_of: ShapeOf) -> Node:
    """The `rule` followed from the costs or the threshold. Only with costs did it hold weights."""
    rule, n_classes = old["rule"], len(old["schema"]["classes"])
    shapes = shape_of(rule["costs"]), shape_of(rule["commonness"])
    if shapes != ((n_classes, n_classes), (n_classes,)):
        raise ValueError(shapes)
    return _pick(old["stakes"], "costs", "positive") | {
        "threshold": old["threshold"],
        "target": None,
        "class_weights": rule["commonness"] if old["threshold"] is None else None,
    }


def _model(old: Node, shape_of: ShapeOf) -> Node:
    if old["type"] in _STEPS:
        step = _STEPS[old["type"]](old, shape_of)
        return {"type": "prepared", "step": step, "model": _model(old["model"], shape_of)}
    return {"type": old["type"]} | _MODELS[old["type"]](old, shape_of)


def _bands(old: Node, shape_of: ShapeOf) -> Node:
    pairs = zip(old["columns"], old["cuts"], strict=True)
    return {"type": "bands", "cuts": {name: _series(member, shape_of) for name, member in pairs}}


def _selection(old: Node, shape_of: ShapeOf) -> Node:
    history = _series(old["history"], shape_of)
    return {"type": "selection", "columns": old["columns"], "history": history}


def _class_shares(old: Node, shape_of: ShapeOf) -> Node:
    return _pick(old, "prior")


def _tree(old: Node, shape_of: ShapeOf) -> Node:
    branches = old["branches"]
    return {
        "n_nodes": shape_of(branches["test"])[0],
        "n_members": shape_of(branches["members"])[0],
        **_pick(branches, "test", "feature", "threshold", "first_child", "n_children"),
        **_pick(branches, "subset", "members"),
        **_pick(old, "counts", "smoothing"),
    }


def _forest(old: Node, shape_of: ShapeOf) -> Node:
    return {"trees": [_tree(tree, shape_of) for tree in old["trees"]]}


def _rule_list(old: Node, shape_of: ShapeOf) -> Node:
    return _pick(old, "premises", "counts") | {"class_shares": old["chances"]}


def _naive_bayes(old: Node, shape_of: ShapeOf) -> Node:
    return _pick(old, "prior", "means", "deviations", "levels", "vocabularies", "words")


def _network(old: Node, shape_of: ShapeOf) -> Node:
    return _pick(old, "parents", "tables")


def _stored_rows(old: Node, shape_of: ShapeOf) -> Node:
    return {"n_rows": shape_of(old["weights"])[0]} | _pick(old, "numbers", "codes", "weights")


def _neighbours(old: Node, shape_of: ShapeOf) -> Node:
    return {
        "rows": _stored_rows(old, shape_of),
        **_pick(old, "outcomes", "k", "k_was_chosen", "vote"),
        **_pick(old["geometry"], "distance", "unit_length", "means", "origin", "scale"),
        **_pick(old["geometry"], "with_blanks"),
    }


def _cases(old: Node, shape_of: ShapeOf) -> Node:
    return _pick(old, "labels", "column_weights", "tolerances", "k") | {
        "rows": _stored_rows(old, shape_of),
        "tables": [None if shape_of(table) == (0, 0) else table for table in old["tables"]],
    }


def _linear(old: Node, shape_of: ShapeOf) -> Node:
    kept = _pick(old, "encoding", "vocabularies", "weights", "biases", "sharpness", "present")
    return kept | {"flag_means": None}


def _layers(old: Node, shape_of: ShapeOf) -> Node:
    return _pick(old, "encoding", "activation", "loss", "present") | {
        "layers": [{"n_units": shape_of(layer)[1], "weights": layer} for layer in old["layers"]],
        "losses": _series(old["losses"], shape_of),
        "held_out_losses": _series(old["held_out_losses"], shape_of),
    }


def _evolved(old: Node, shape_of: ShapeOf) -> Node:
    return {"model": _model(old["model"], shape_of), "history": _series(old["history"], shape_of)}


def _tuned(old: Node, shape_of: ShapeOf) -> Node:
    return {"model": _model(old["model"], shape_of)} | _pick(old, "options", "scores", "chosen")


def _calibrated(old: Node, shape_of: ShapeOf) -> Node:
    is_isotonic = old["method"] == "isotonic"
    return _pick(old, "method", "prior") | {
        "model": _model(old["model"], shape_of),
        "maps": [
            {"n_knots": shape_of(member)[1] if is_isotonic else None, "values": member}
            for member in old["maps"]
        ],
    }


_STEPS = {"discretised": _bands, "selected": _selection}
_MODELS = {
    "class_shares": _class_shares,
    "tree": _tree,
    "forest": _forest,
    "rule_list": _rule_list,
    "naive_bayes": _naive_bayes,
    "network": _network,
    "neighbours": _neighbours,
    "cases": _cases,
    "linear": _linear,
    "layers": _layers,
    "evolved": _evolved,
    "tuned": _tuned,
    "calibrated": _calibrated,
}
