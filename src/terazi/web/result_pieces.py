"""The report's sections for a result's page, made one by one so that the verdict need not wait."""

from collections.abc import Callable
from dataclasses import dataclass, field

from terazi.api.comparison import Comparison
from terazi.report import markup
from terazi.web.tasks import Task, as_problem

_SLOWEST = "model"


@dataclass(frozen=True)
class Pieces:
    """`made` has each one's HTML by name. `titles` are those of the sections."""

    titles: dict[str, str] = field(default_factory=dict)
    made: dict[str, str] = field(default_factory=dict)


def make_pieces(result: Comparison, task: Task[Pieces]) -> Pieces:
    """It reports those that it has so far."""
    from terazi.report.comparison_page import scores_figure

    sections = {name: each for name, each in result._sections().items() if name != "verdict"}
    makers = {"scores": lambda: scores_figure(result._evaluation, result._charts("scores"))}
    makers |= {
        name: sections[name].body for name in sorted(sections, key=lambda name: name == _SLOWEST)
    }
    pieces = Pieces({name: each.title for name, each in sections.items()})
    for name, make in makers.items():
        task.report(pieces)
        pieces = Pieces(pieces.titles, pieces.made | {name: _or_problem(make)})
    return pieces


def _or_problem(make: Callable[[], str]) -> str:
    """A section that fails says so in its place, and costs no other."""
    try:
        return make()
    except Exception as error:
        return f'<p class="problem">{markup.text(str(as_problem(error)))}</p>'
