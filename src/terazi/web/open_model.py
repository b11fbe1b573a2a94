"""A model that has pages: one of a run, or a saved file that was opened."""

import shlex
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from terazi.options.command_line import command_line
from terazi.options.declaration import Options
from terazi.web.responses import named_after
from terazi.web.tasks import Result, Task, worded
from terazi.web.watched_run import WatchedRun
from terazi.web.workspace import workspace

if TYPE_CHECKING:
    from terazi.api.comparison import Comparison
    from terazi.api.model import Model
    from terazi.models.trained import TrainedModel

_OPENING = threading.Lock()


@dataclass(frozen=True)
class ModelOfRun:
    key: int
    run: WatchedRun
    comparison: "Comparison"
    name: str


@dataclass(eq=False)
class OpenModel:
    """`making` trains or loads it. A saved model has an `upload`, and any other an `origin`."""

    file_name: str
    making: "Task[Model]"
    origin: ModelOfRun | None = None
    upload: Path | None = None

    @property
    def model(self) -> "Model":
        return self.making.outcome()

    @property
    def trained(self) -> "TrainedModel":
        return self.model._trained

    def task(self, key: Hashable, work: Callable[[Task[Result]], Result]) -> Task[Result]:
        """Work with this model, done once for each language."""
        return workspace().tasks.once(worded(self, key), work)

    def cancel(self, key: Hashable) -> None:
        workspace().tasks.cancel(worded(self, key))

    def saving_commands(self) -> list[str]:
        """What makes the model's file, unless the user already has it."""
        if self.origin is None:
            return []
        options = replace(self.origin.run.options, pick=self.origin.name)
        return [f"{command_line('compare', options)} {shlex.join(['--save', self.file_name])}"]

    def commands(self, command: str, options: Options, *more: str) -> list[str]:
        """Those that lead to running `command` on the model's file."""
        file = f"./{self.file_name}" if self.file_name.startswith("-") else self.file_name
        line = command_line(command, options).replace(command, shlex.join([command, file]), 1)
        return [*self.saving_commands(), f"{line} {shlex.join(more)}".strip()]


def open_model_of_run(origin: ModelOfRun) -> int:
    """Its number on the shelf. Only the first call starts to train it."""
    space, comparison, name = workspace(), origin.comparison, origin.name
    kind = comparison._evaluation.job.learners[name].kind
    file_name = named_after(space.files[origin.run.file_key], f"{kind}.terazi")
    training = space.tasks.once((origin.run, "train", name), lambda _: comparison._fitted(name))
    return _shelved(OpenModel(file_name, training, origin))


def open_model_file(path: Path) -> int:
    """Its number on the shelf. Whether it is sound shows once it is loaded."""
    from terazi.api.model import load

    loading = workspace().tasks.once((path, "load"), lambda _: load(path))
    return _shelved(OpenModel(path.name, loading, upload=path))


def _shelved(new: OpenModel) -> int:
    shelf = workspace().shelf(OpenModel)
    with _OPENING:
        same = (key for key, each in shelf.newest_first() if each.making is new.making)
        return next(same, None) or shelf.add(new)
