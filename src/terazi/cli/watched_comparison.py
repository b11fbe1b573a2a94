"""Running a comparison for someone who watches its progress, and may press Ctrl-C."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from terazi.cli.console import complain
from terazi.cli.progress import progress_bar
from terazi.cli.signals import INTERRUPTED, finishing, finishing_on_ctrl_c
from terazi.messages.translation import gettext
from terazi.options.jobs import CompareOptions

if TYPE_CHECKING:
    from terazi.api.comparison import Comparison

CLUSTER_LOST = 3


def watched_comparison(
    options: CompareOptions, charts: Sequence[str] = ()
) -> tuple["Comparison", int]:
    """The result, and the exit code to give once it is shown and saved."""
    from terazi.api.comparison_run import ComparisonRun

    run: ComparisonRun | None = None

    def finish() -> bool:
        if run is None or not run.has_verdict:
            return False
        complain(gettext("Finishing with what is done. Press Ctrl-C again to quit at once."))
        run.stop()
        return True

    with progress_bar(lambda: None if run is None else run.seconds_left) as progress:
        run = ComparisonRun(replace(options, progress=progress))
        run.expect_charts(charts)
        with finishing_on_ctrl_c(finish):
            result = run.execute()
    if finishing.is_set():
        return result, INTERRUPTED
    return result, CLUSTER_LOST if run.lost_cluster else 0
