from dataclasses import asdict

import terazi
from terazi.cli.options import Data, Goal, Json, Reading, Whole
from terazi.io.files import check_outputs
from terazi.options.reading import TableOptions


def train(
    data: Data,
    /,
    *,
    model: str = "c45",
    save: str | None = None,
    seed: Whole = 0,
    goal: Goal = Goal(),
    reading: Reading = TableOptions(),
    as_json: Json = False,
) -> None:
    """Train one model on all rows.

    Parameters
    ----------
    data
        The table.
    model
        The model, as nb or knn:k=5. By default c45.
    save
        The model file to write. Without it the model is printed.
    seed
        The seed of every random choice. By default 0.
    """
    from terazi.report.models import model_blocks
    from terazi.report.text import as_text

    check_outputs([save], [data, goal.cost_file])
    trained = terazi.train(data, model=model, seed=seed, **asdict(goal), **asdict(reading))
    if save:
        trained.save(save)
    if as_json or not save:
        print(trained.explain(format="json" if as_json else "text"))
    else:
        print(as_text([*model_blocks(trained._trained), f"Saved as {save}."]))
