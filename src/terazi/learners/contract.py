"""What every learner and every fitted model promises."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Literal, get_args

import numpy as np
from msgspec import Meta

from terazi.compute.arrays import Floats, Ints
from terazi.compute.cancellation import checkpoint
from terazi.data.resampling.splits import Splits
from terazi.data.table import Table
from terazi.learners.tracing import Tracer
from terazi.messages.translation import N_
from terazi.metrics.at_top import metric_at_top
from terazi.metrics.budget import ListSize
from terazi.metrics.catalog import AT_TOP, metric_named
from terazi.metrics.metric import Metric
from terazi.metrics.outcomes import Outcomes
from terazi.metrics.policy import DecisionPolicy

Count = Annotated[
    int,
    Meta(
        ge=1,
        le=10**6,
        description=N_(
            "The setting {setting} of {model} must be a whole number from 1 to 1,000,000,"
            " not {value}."
        ),
    ),
]
"""The description of a setting's type is the message that refuses a wrong value."""
Bins = Annotated[
    int,
    Meta(
        ge=2,
        le=1000,
        description=N_(
            "The setting {setting} of {model} must be a whole number from 2 to 1,000, not {value}."
        ),
    ),
]
Cuts = Annotated[
    str | dict[str, list[float]] | None,
    Meta(
        description=N_(
            "The setting {setting} of {model} must be text such as height:160:170, or a dict of"
            " each column's cut points, not {value}."
        )
    ),
]
DerivedKind = Literal["date_parts", "date_gaps", "levels", "codes", "text"]
ALL_KINDS: tuple[DerivedKind, ...] = get_args(DerivedKind)


@dataclass(frozen=True, eq=False)
class Context:
    """What a learner may know of the job beyond its rows."""

    policy: DecisionPolicy
    metric_name: str = "accuracy"
    seed: int = 0
    top: ListSize | None = None
    tracer: Tracer | None = None
    """Only for the fit whose working is asked for, and not for the inner fits on its way."""
    own_metric: Metric | None = None

    @property
    def metric(self) -> Metric:
        if self.own_metric is not None:
            return self.own_metric
        if self.top is not None and self.metric_name in AT_TOP:
            return metric_at_top(self.metric_name, self.top.share)
        return metric_named(self.metric_name)

    def part(self, index: int) -> "Context":
        """The context of one of several fits. Its seed comes from `index`, not from timing."""
        checkpoint()  # between two fits, even of a model that calls no kernel
        seed = np.random.SeedSequence([self.seed, index]).generate_state(1)[0]
        return replace(self, seed=int(seed), tracer=None)

    def random(self) -> np.random.Generator:
        return np.random.default_rng(self.seed)

    def fitting_costs(self, table: Table, rows: Ints) -> Floats:
        """One matrix that turns counts of these rows into decisions, as for pruning."""
        if self.policy.prior is None:
            return self.policy.decision_costs
        return self.policy.for_class_weights(table.class_weights(rows)).costs_before_prior

    def held_out_outcomes(
        self,
        table: Table,
        rows: Ints,
        probabilities: Floats,
        class_weights: Floats,
        rounds: Ints | int = 0,
    ) -> Outcomes:
        """Decided as the finished model will decide, for choosing between settings.

        `class_weights` are those of the rows that the probabilities were learned from.
        """
        policy = self.policy.for_class_weights(class_weights)
        if policy.target is not None:
            actual = table.labels[rows]
            weights = policy.weights_in_use(actual, table.weights[rows])
            policy = policy.reaching_target(policy.after_prior(probabilities), actual, weights)
        return outcomes_of(table, rows, probabilities, policy, rounds)


class Fitted(ABC):
    """An immutable model: a dataclass of flat arrays and plain values.

    `structure` names its kind. The model file and the writers find their code for it by that name.
    """

    structure: ClassVar[str]

    @abstractmethod
    def probabilities(self, table: Table, rows: Ints) -> Floats:
        """[row, class], over the schema's classes.

        For a numeric target, which has none, the one column is the estimate.
        """

    def choices(self) -> dict[str, object]:
        """The settings that were chosen from the training rows."""
        return {}

    def trials(self) -> dict[str, float]:
        """The inner score of each combination of settings that was tried."""
        return {}

    def member_weights(self) -> dict[str, float]:
        """Of an ensemble, each member's weight by name."""
        return {}

    @property
    def n_terms(self) -> int:
        """Its nodes or weights, if it is of a kind that can have very many."""
        return 0


class Learner(ABC):
    """Of two learners, the one of lower `complexity` gives the model that is easier to read."""

    complexity: int
    takes_text = False
    takes_measurements = False
    most_rows: int | None = None
    """If it learns from only a sample of a longer table."""

    @property
    @abstractmethod
    def kind(self) -> str:
        """The name of the method inside any wrappers."""

    def seconds(self, table: Table) -> float:
        """One fit and test, to within a factor of about three, from the table's shape alone."""
        return 3e-7 * table.n_cells

    def megabytes(self, table: Table) -> float:
        """The size of its model, if that can be many times the table's."""
        return 0.0

    @abstractmethod
    def learn(self, table: Table, rows: Ints, context: Context) -> Fitted:
        """Fit on `rows`, which may repeat, without regard to the table's other rows."""

    def learn_and_validate(
        self, table: Table, splits: Splits, context: Context
    ) -> tuple[Fitted, Floats]:
        """The model of all `splits.rows`, and held-out probabilities for `splits.test_rows`.

        A learner that is made of bags takes the splits for its bags, and so needs no further fit.
        """
        held_out = self.held_out_probabilities(table, splits, context)
        return self.learn(table, splits.rows, context), held_out

    def held_out_probabilities(self, table: Table, splits: Splits, context: Context) -> Floats:
        """For `splits.test_rows`, each from a model of its split's training rows."""
        held_out = [
            self.learn(table, splits.train(index), context.part(index)).probabilities(
                table, splits.test(index)
            )
            for index in range(len(splits))
        ]
        return np.concatenate(held_out)

    def as_chosen(self, fitted: Fitted) -> "Learner":
        """The learner with its settings fixed at those that it chose for `fitted`."""
        return self


@dataclass(kw_only=True, eq=False, repr=False)  # not frozen: scikit-learn assigns to fields
class Method(Learner):
    """A learner that users name. Its fields are its settings; those here ask for wrappers.

    The docstring under a field is what users read of that setting, in editors and in the manual.
    """

    name: ClassVar[str] = "any model"  # not a message

    derives_columns: ClassVar[bool] = False
    """Whether it also gets the parts of dates, statistics of many levels, and scores of text."""

    calibrate: Literal["sigmoid", "isotonic"] | None = None
    """Correct the probabilities by a curve that is learned on inner folds. "sigmoid" suits small
    tables, and "isotonic" large ones. None leaves them as they are."""
    discretize: Literal["mdl", "width", "frequency"] | None = None
    """Cut numeric columns into bands first: where the classes change ("mdl"), of equal width, or of
    equal frequency. None leaves that to the model."""
    bins: Bins = 10
    """The number of bands, when `discretize` is "width" or "frequency"."""
    cuts: Cuts = None
    """Your own cut points for some columns, as `{"height": [160, 170]}` or "height:160:170"."""
    select: Literal["genetic"] | None = None
    """"genetic" searches for the best columns on inner folds, which takes up to 1,100 fits. None
    uses all columns."""
    select_population: Count = 20
    """The number of column subsets in each generation of that search."""
    select_generations: Count = 10
    """The number of generations of that search."""

    @property
    def derived_kinds(self) -> tuple[DerivedKind, ...]:
        """Which of those columns it gets, if it `derives_columns`."""
        return ALL_KINDS

    @property
    def binning(self) -> str | None:
        """How numeric columns are cut before the method sees them, if they are."""
        return self.discretize

    @property
    def kind(self) -> str:
        return self.name


class Subtracting(Method):
    """A learner made of sums, which can leave each row out without a fit a row."""

    @abstractmethod
    def leave_one_out(self, table: Table, context: Context) -> Floats:
        """Each row's probabilities, as `learn` on all the other rows would give them."""


def outcomes_of(
    table: Table, rows: Ints, probabilities: Floats, policy: DecisionPolicy, rounds: Ints | int = 0
) -> Outcomes:
    """From a learner's own `probabilities`. With a prior, they and the rows' weights follow it."""
    actual, amounts = table.labels[rows], table.amounts_of(rows)
    probabilities = policy.after_prior(probabilities)
    return Outcomes(
        actual,
        policy.decide(probabilities, amounts),
        probabilities,
        policy.weights_in_use(actual, table.weights[rows]),
        np.broadcast_to(rounds, len(rows)).astype(np.int32),
        amounts,
    )
