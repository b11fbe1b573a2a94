"""A model that has pages: one of a run, or a saved file that was opened."""

import shlex
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from terazi.messages.language import language_code
from terazi.options.command_line import command_line
from terazi.options.declaration import Options
from terazi.web.tasks import Result, Task, Tasks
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
    tasks: Tasks = field(default_factory=Tasks)

    @property
    def model(self) -> "Model":
        return self.making.outcome()

    @property
    def trained(self) -> "TrainedModel":
        return self.model._trained

    def worded(self, key: Hashable, work: Callable[[Task[Result]], Result]) -> Task[Result]:
        """Work whose result holds text, and so is done once for each language."""
        return self.tasks.once((key, language_code()), work)

    def abandon(self, key: Hashable) -> None:
        self.tasks.abandon((key, language_code()))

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
        language = [] if language_code() == "en" else ["--lang", language_code()]
        return [*self.saving_commands(), f"{line} {shlex.join([*more, *language])}".strip()]


def stem(path: Path) -> str:
    """The start of a name for what is made from this file. It cannot be taken for an option."""
    return Path(path.name.removesuffix(".gz")).stem.lstrip("-")


def open_model_of_run(origin: ModelOfRun) -> int:
    """Its number on the shelf. Only the first call starts to train it."""
    shelf, comparison, name = workspace().shelf(OpenModel), origin.comparison, origin.name
    table = stem(workspace().files[origin.run.file_key])
    file_name = f"{table}-{comparison._evaluation.job.learners[name].kind}.terazi"
    with _OPENING:
        for key, opened in shelf.newest_first():
            if opened.origin == origin:
                return key
        return shelf.add(OpenModel(file_name, Task(lambda _: comparison._fitted(name)), origin))


def open_model_file(path: Path) -> int:
    """Its number on the shelf. Whether it is sound shows once it is loaded."""

    def load(_: "Task[Model]") -> "Model":
        from terazi.api.model import load

        return load(path)

    return workspace().shelf(OpenModel).add(OpenModel(path.name, Task(load), upload=path))
