"""A file of new rows on a model's page, and asking how to read it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from werkzeug.datastructures import MultiDict

from terazi.messages.doubts import doubt_of
from terazi.messages.errors import InputError
from terazi.options.declaration import declared
from terazi.options.reading import FileOptions, TableOptions
from terazi.web.reading_form import Query, reading_options, reading_query
from terazi.web.workspace import workspace

if TYPE_CHECKING:
    from terazi.web.table_questions import Question

_READING = declared(FileOptions).keys()
"""What each column is, the model has settled."""


def rows_query(args: MultiDict[str, str]) -> dict[str, Any]:
    """Which file, and how to read it, to carry on in an address."""
    if "rows" not in args:
        return {}
    reading: Query = {name: each for name, each in reading_query(args).items() if name in _READING}
    return {"rows": [args["rows"]], **reading}


@dataclass(frozen=True)
class NewRows:
    path: Path
    options: FileOptions

    @classmethod
    def of(cls, args: MultiDict[str, str]) -> "NewRows":
        path = workspace().files[args.get("rows", 0, type=int)]
        chosen = {name: each for name, each in reading_options(args).items() if name in _READING}
        return cls(path, FileOptions(**chosen))

    def keywords(self) -> dict[str, Any]:
        return self.options.keywords(FileOptions, data=self.path)

    @property
    def sheets(self) -> list[str]:
        from terazi.web.table_view import sheets_of

        return list(sheets_of(self.path))

    def question(self, problem: InputError) -> "Question | None":
        """What the table's page would ask, with the answers that suit new rows."""
        from terazi.api.survey import Survey
        from terazi.web.table_questions import blocking_question

        unread = Survey(TableOptions(**self.options.keywords(FileOptions)), problem=problem)
        if doubt_of(problem) is None or (asked := blocking_question(self.path, unread)) is None:
            return None
        answers = [each for each in asked.answers if each.fields.keys() <= _READING]
        return replace(asked, answers=answers)
