"""The threshold explorer: histograms of held-out probabilities, and the page's script."""

import json
from collections.abc import Callable, Mapping, Sequence

from terazi.drawing.escaping import harmless
from terazi.evaluation.one_vs_rest import OneVsRest, one_vs_rest_costs
from terazi.evaluation.summaries import counts
from terazi.metrics.policy import DecisionPolicy
from terazi.report.markup import asset
from terazi.report.palette import Palette


def explorer(
    one_vs_rest: Callable[[int], Mapping[str, OneVsRest]],
    labels: Sequence[int],
    classes: Sequence[str],
    policy: DecisionPolicy,
    in_use: Mapping[str, float | None],
    palette: Palette,
    repeats: float = 1,
) -> str:
    """`labels` are the classes on offer and `in_use` the models' thresholds. The first show."""
    if not in_use:
        return ""
    data = {
        "repeats": repeats,
        "models": [
            {"name": harmless(name), "colour": palette.colour(name), "inUse": at}
            for name, at in in_use.items()
        ],
        "classes": [
            {
                "name": harmless(classes[label]),
                "rest": harmless(classes[1 - label]) if len(classes) == 2 else "the rest",
                "costs": one_vs_rest_costs(policy, label),
                "histograms": [counts(each[name].histogram()).tolist() for name in in_use],
            }
            for label in labels
            if (each := one_vs_rest(label))
        ],
    }
    # With no "<" in it, no name can end the script element.
    encoded = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    script = f'<script type="application/json" id="explorer-data">{encoded}</script>'
    return f"{asset('explorer.html')}{script}<script>{asset('explorer.js')}</script>"
