"""A progress bar on standard error."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from terazi.messages.language import for_people
from terazi.messages.translation import gettext


@contextmanager
def progress_bar(
    seconds_left: Callable[[], float | None] | None = None,
) -> Iterator[Callable[[int, int], None] | None]:
    """A bar that vanishes when the work ends, and only where a person is watching.

    Without `seconds_left`, the time left is judged from the pace of the tasks.
    """
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress, ProgressColumn, Task
    from rich.text import Text

    class TimeLeft(ProgressColumn):
        def render(self, task: Task) -> Text:
            return Text(time_left(seconds_left() if seconds_left else task.time_remaining))

    columns = (*Progress.get_default_columns()[:-1], TimeLeft())
    console = Console(stderr=True)
    with for_people():
        label = gettext("Working")
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def time_left(seconds: float | None) -> str:
    if not seconds:
        return ""
    clock = str(timedelta(seconds=math.ceil(seconds))).removeprefix("0:")
    return gettext("about {time} left").format(time=clock)
