"""Importing the library in the background, while the user looks at the first page.

A request waits for the stage that it needs. Two threads that import packages with circles in them,
as NumPy and SciPy have, could each be handed a module that is half made.
"""

import threading
from importlib import import_module
from typing import Literal

from terazi.web.tasks import Task, Tasks

Stage = Literal["table", "examples", "everything"]
MODULES: dict[Stage, tuple[str, ...]] = {
    "table": ("terazi.web.table_view", "terazi.web.table_changes", "scipy.sparse"),
    "examples": ("sklearn.datasets",),
    "everything": ("terazi.api.comparison_run", "terazi.report.comparison_page"),
}
_pending: dict[Stage, threading.Event] = {}


def start(tasks: Tasks) -> None:
    _pending.update({stage: threading.Event() for stage in MODULES})
    tasks.once("preloading", _import_all)


def wait_for(stage: Stage) -> None:
    if stage in _pending:
        _pending[stage].wait()


def _import_all(task: Task[None]) -> None:
    try:
        for stage, modules in MODULES.items():
            for module in modules:
                task.report(module)
                import_module(module)
            _pending[stage].set()
    finally:  # after a failure, each request meets it and reports it
        for done in _pending.values():
            done.set()
