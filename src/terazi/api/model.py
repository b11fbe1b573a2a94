"""`terazi.Model` and `terazi.load`."""

import json
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import polars as pl

from terazi import modelfile, writers
from terazi.api.check import Check, check_rows
from terazi.api.explanation import description, draw_row, explanation, importances
from terazi.api.predictions import DecidedRows
from terazi.api.reasons import contributions_frame
from terazi.compute.arrays import Array, Floats
from terazi.data.reading.separate_columns import with_classes
from terazi.drawing.terms import TermSheet
from terazi.io.files import PathLike
from terazi.learners.tracing import Tracer
from terazi.messages.document import plain
from terazi.messages.errors import InputError, whole
from terazi.messages.language import in_english
from terazi.messages.names import locate
from terazi.messages.notices import warn
from terazi.messages.text import PlainText, as_text
from terazi.messages.translation import gettext
from terazi.models.predictor import Prediction, Predictor
from terazi.models.trained import TrainedModel
from terazi.options import checks
from terazi.options.decisions import MetricFunction
from terazi.options.jobs import CheckOptions, ExplainOptions, ExportOptions
from terazi.options.keywords import method_of
from terazi.options.predicting import PredictOptions
from terazi.options.reading import FileOptions, NameOrValues
from terazi.report import markup
from terazi.report.models import model_blocks
from terazi.working.training import training_working
from terazi.writers.explanation import Explanation

FORMATS = ("text", "json", *writers.FORMATS)
NODES_ON_A_PAGE = 30


class Model:
    """A trained model with its schema, costs and decision rule.

    Get one from `Comparison.model`, `train` or `load`. Its methods take a path, a pandas or Polars
    frame, an array, or a dict of columns. Columns are matched by name, and an array's by position.
    Cells are read as the training cells were.
    """

    def __init__(self, trained: TrainedModel) -> None:
        self._trained = trained
        self._tracer: Tracer | None = None  # of its training, if the working was asked for

    @property
    def _working(self) -> Explanation:
        """Worded whenever it is shown, since the language may have changed."""
        return training_working(self._tracer, self.name) if self._tracer else Explanation([])

    @property
    def name(self) -> str:
        """The SPEC or key that it was trained under."""
        return self._trained.name

    @property
    def target(self) -> str:
        """The column that it predicts."""
        return self._trained.schema.target

    @property
    def classes(self) -> list[Any]:
        """The classes, in the order of `predict_proba`'s columns."""
        return list(self._trained.schema.class_values().tolist())

    def _predict(self, data: Any, reading: dict[str, Any]) -> Prediction:
        prediction = Predictor(self._trained, FileOptions.from_keywords(reading)).predict(data)
        warn(prediction.notices)
        return prediction

    def predict_proba(self, data: Any, **reading: Any) -> Floats:
        """Each row's probability of each class.

        Parameters
        ----------
        data
            The rows: a path, a pandas or Polars frame, an array, or a dict of columns.
        **reading
            How a file is written, such as `encoding` or `decimal`. By default as in training.

        Returns
        -------
        numpy.ndarray
            A line for each row, and a column for each of `classes`.
        """
        if not self.classes:
            raise InputError(
                gettext("A model of a numeric target has no probabilities. Use predict.")
            )
        return self._predict(data, reading).probabilities

    def predict(self, data: Any, **reading: Any) -> Array:
        """Each row's class: the one of least expected cost, or by the model's threshold.

        Parameters
        ----------
        data
            The rows: a path, a pandas or Polars frame, an array, or a dict of columns.
        **reading
            How a file is written, such as `encoding` or `decimal`. By default as in training.

        Returns
        -------
        numpy.ndarray
            The classes, in the type that they had in training.
        """
        return self._predict(data, reading).values

    @method_of(PredictOptions)
    def decide(self, options: PredictOptions) -> pl.DataFrame:
        """What `terazi predict` writes: the rows, each with its prediction and probabilities.

        Returns
        -------
        polars.DataFrame
            The rows' own columns, then `prediction`, `p(CLASS)`, and any that were asked for.
        """
        rows = DecidedRows(self._trained, options)
        frame = rows.frame()
        warn(rows.notices)
        return frame

    def contributions(self, data: Any, **reading: Any) -> pl.DataFrame:
        """How far each column moves each row's probability.

        A line adds up to the probability of the positive class or, among more than two classes, of
        the predicted one.

        Parameters
        ----------
        data
            The rows: a path, a pandas or Polars frame, an array, or a dict of columns.
        **reading
            How a file is written, such as `encoding` or `decimal`. By default as in training.

        Returns
        -------
        polars.DataFrame
            `base`, then a column for each that the model was trained on; 0 if it is not used.
        """
        predictor = Predictor(self._trained, FileOptions.from_keywords(reading))
        return contributions_frame(predictor, data)

    def importance(
        self,
        data: Any,
        target: NameOrValues | None = None,
        *,
        metric: str | MetricFunction | None = None,
        seed: int = 0,
        **reading: Any,
    ) -> dict[str, float]:
        """What the score loses when each column is shuffled.

        Parameters
        ----------
        data
            Rows that the model was not trained on.
        target
            Their classes, unless `data` has them in the model's class column.
        metric
            A name, a function or a scorer, as for `compare`. By default accuracy or, if the model
            has costs, cost.
        seed
            The seed of the shuffles.
        **reading
            How a file is written, such as `encoding` or `decimal`. By default as in training.

        Returns
        -------
        dict
            Each column's loss, the greatest first.
        """
        options = FileOptions.from_keywords(reading)
        if target is not None:
            data = with_classes(data, target, options, self._trained.schema)
        columns, _ = importances(self._trained, data, options, metric, whole("seed", seed, 0))
        return {each.column: each.loss for each in columns}

    @method_of(CheckOptions)
    def check(self, options: CheckOptions) -> Check:
        """Whether rows look like the training rows and, given their classes, keep the promise.

        Returns
        -------
        Check
            Its `holds` is False if a column has shifted or the score has fallen.
        """
        return check_rows(self._trained, options)

    @method_of(ExplainOptions)
    def explain(self, options: ExplainOptions) -> str:
        """The model as text, rules, SQL, DOT or JSON; or why it decides a row as it does.

        Returns
        -------
        str
            The explanation, in the `format` that was asked for.
        """
        form = FORMATS[locate(options.format, FORMATS, gettext("There is no format {name}."))]
        if form in writers.FORMATS:
            if options.change:
                reason = gettext("For a row use text or json.")
                checks.refuse_together("--change", f"--format {form}", reason)
            if options.data is not None or options.row or options.working or options.set:
                message = gettext(
                    "The format {name} gives the whole model. For a row use text or json."
                )
                raise InputError(message.format(name=form))
            return writers.FORMATS[form](self._trained)
        with in_english() if form == "json" else nullcontext():
            explained = explanation(self._trained, options, self._working)
        if form == "json":
            return json.dumps(plain(explained.facts))
        return PlainText(as_text(explained.blocks))

    @method_of(ExportOptions)
    def to_sql(self, options: ExportOptions) -> str:
        """One SELECT of a table's columns, `prediction` and `p(CLASS)`, as `decide` gives.

        Returns
        -------
        str
            The query.
        """
        return writers.query(self._trained, options.dialect, options.table)

    def save(self, path: PathLike) -> None:
        """Write the model file. It holds plain data, and opens in every later terazi.

        Parameters
        ----------
        path
            The file to write.
        """
        modelfile.save(self._trained, path)

    def draw(
        self,
        path: PathLike,
        data: Any = None,
        *,
        row: int | None = None,
        set: Any = None,
        regions: Sequence[str] | None = None,
        **reading: Any,
    ) -> None:
        """Save a picture of the model, of one row's reasons, or of its decision regions.

        A tree, a Bayesian network and an additive model have a picture of their own. Any model has
        the other two.

        Parameters
        ----------
        path
            A file that ends in .svg, .png or .pdf; for a tree or a network also .dot.
        data
            The table that holds `row`, or the rows to draw over `regions`.
        row
            The row whose reasons to draw, counting from 1.
        set
            A typed case whose reasons to draw, as a dict of values by column.
        regions
            Two columns over which to draw the decisions.
        **reading
            How a file is written, such as `encoding` or `decimal`. By default as in training.
        """
        options = ExplainOptions.from_keywords({"data": data, "row": row, "set": set, **reading})
        if regions is not None:
            from terazi.api.regions import draw_regions

            draw_regions(self._trained, checks.names("regions", regions), options, path)
            return
        if data is not None or row is not None or set is not None:
            draw_row(self._trained, options, path)
            return
        from terazi.drawing.pictures import MOST_NODES_DRAWN, save_drawing

        drawing = writers.diagram(self._trained, MOST_NODES_DRAWN // 4)
        if isinstance(drawing, TermSheet):
            from terazi.report.term_pictures import save_sheet

            title = gettext("How {model} predicts {target}")
            save_sheet(drawing, title.format(model=self.name, target=self.target), path)
        else:
            save_drawing(drawing, path)

    def _html(self, *, introduced: bool) -> str:
        trained = self._trained
        first = markup.blocks([*model_blocks(trained), *self._working.blocks] if introduced else [])
        # A report ranks the columns itself, on real rows.
        own = description(trained) if introduced else writers.describe(trained, ranks_columns=False)
        words = markup.blocks(own.blocks)
        try:
            drawing = self._drawing_html()
        except InputError:  # it has no drawing
            if introduced or writers.shows_every_column(trained):
                return first + words
            drawing = ""
        return first + drawing + markup.details(gettext("In words"), words)

    def _drawing_html(self) -> str:
        drawing = writers.diagram(self._trained, NODES_ON_A_PAGE)
        if isinstance(drawing, TermSheet):
            from terazi.report.term_pictures import sheet_html

            return sheet_html(drawing)
        from terazi.drawing.pictures import inline_svg

        title = gettext("A drawing of {model}").format(model=self.name)
        return markup.picture(inline_svg(drawing), title, "drawing")

    def _repr_html_(self) -> str:
        return markup.fragment(self._html(introduced=True))

    def __repr__(self) -> str:
        return self.explain()


def load(path: PathLike) -> Model:
    """Read a model file. No code in it is run.

    Parameters
    ----------
    path
        A file that `Model.save` or `--save` wrote, in this release or an earlier one.

    Returns
    -------
    Model
        The model as it was saved.

    Raises
    ------
    InputError
        If the file is damaged, or is no model file.
    """
    return Model(modelfile.load(path))
