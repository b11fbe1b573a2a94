from dataclasses import asdict

import terazi
from terazi.cli.console import show
from terazi.cli.options import Data, Json, Reading
from terazi.options.reading import TableOptions


def describe(
    data: Data,
    /,
    *,
    positive: str | None = None,
    reading: Reading = TableOptions(),
    as_json: Json = False,
) -> None:
    """Say how each column was read, and how much it says about the class.

    Parameters
    ----------
    data
        The table.
    positive
        The class of interest. Of two classes, by default the rarer.
    """
    show(terazi.describe(data, positive=positive, **asdict(reading)), as_json)
