import sys
from dataclasses import asdict
from typing import Literal

import terazi
from terazi.cli.console import print_either
from terazi.cli.options import Data, File, Flag, Json, Whole
from terazi.io.files import check_outputs
from terazi.options.reading import FileOptions
from terazi.report.text import harmless


def explain(
    model: str,
    data: Data | None = None,
    /,
    *,
    row: Whole | None = None,
    format: Literal["text", "rules", "sql", "dot", "json"] = "text",
    steps: Flag = False,
    importance: Flag = False,
    output: str | None = None,
    reading: File = FileOptions(),
    as_json: Json = False,
) -> None:
    """Show a model, or the reason for one row's decision.

    Parameters
    ----------
    model
        A model file.
    data
        A table, for --row or --steps.
    row
        The row to explain, counting from 1.
    format
        The form to give the model in. By default text.
    steps
        Show the working: for the row, or for each split of a tree from its training table.
    importance
        Show what the score on the table, of held-out rows, loses when a column is shuffled.
    output
        A picture of a tree or a network to write instead: .svg, .png or .pdf.
    """
    if output:
        check_outputs([output], [model, data])
        return terazi.load(model).draw(output)
    form = "json" if as_json else format
    if importance:
        return _show_importance(model, data, reading, as_json=form == "json")
    text = terazi.load(model).explain(data, row=row, format=form, steps=steps, **asdict(reading))
    # SQL must keep its values exactly, unless it is going to a terminal.
    print("\n".join(map(harmless, text.split("\n"))) if sys.stdout.isatty() else text)
    return None


def _show_importance(model: str, data: str | None, reading: FileOptions, *, as_json: bool) -> None:
    from terazi.api.explanation import importances
    from terazi.modelfile import load
    from terazi.report.models import importance_grid

    found, metric = importances(load(model), data, reading)
    facts = {"metric": metric.name, "importance": [asdict(each) for each in found]}
    print_either(facts, [importance_grid(found, metric.title, len(found))], as_json)
