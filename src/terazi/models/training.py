"""Fitting a learner together with the policy by which it will decide."""

from collections.abc import Mapping

from terazi.compute.arrays import Ints
from terazi.compute.blas import one_blas_thread
from terazi.data.table import Table
from terazi.learners.contract import Context, Fitted, Learner
from terazi.learners.inner_cv import held_out, inner_folds
from terazi.messages.errors import InputError, Notice
from terazi.messages.translation import gettext
from terazi.messages.wording import alternatives, listing, quoted
from terazi.metrics.policy import DecisionPolicy
from terazi.models.drift import Profile
from terazi.models.trained import Promise, TrainedModel

TEXT_READERS = ("nb", "logistic", "perceptron", "mlp", "forest", "boost", "additive", "ensemble")
"""Listed, since to ask each learner would import them all."""


def can_use(learner: Learner, table: Table) -> bool:
    return learner.takes_text or bool(table.schema.features)


def text_notices(learners: Mapping[str, Learner], table: Table) -> list[Notice]:
    blind = [name for name, learner in learners.items() if not learner.takes_text]
    if not blind or not table.texts:
        return []
    message = gettext("{models} left out the text in {columns}. {readers} use it.").format(
        models=listing(blind),
        columns=quoted(column.name for column in table.schema.texts),
        readers=listing(TEXT_READERS),
    )
    return [Notice("text-left-out", message)]


def fit_with_policy(
    learner: Learner, table: Table, rows: Ints, context: Context
) -> tuple[Fitted, DecisionPolicy]:
    """The fitted learner, and the context's policy as `rows` settle it."""
    if not can_use(learner, table):
        message = gettext("The table has only text, which this model cannot use. Try {readers}.")
        raise InputError(message.format(readers=alternatives(TEXT_READERS)))
    if table.measured is not None and not learner.takes_measurements:
        raise InputError(
            gettext("A numeric target cannot be calibrated, discretised, selected or tuned.")
        )
    fitted = learner.learn(table, rows, context)
    policy = context.policy.for_class_weights(table.class_weights(rows))
    if policy.target is not None:
        # Other settings would give probabilities on another scale than the finished model's.
        inner = held_out(
            learner.as_chosen(fitted), table, inner_folds(table, rows, context), context
        )
        policy = policy.reaching_target(inner.probabilities, inner.actual, inner.weights)
    return fitted, policy


def train_model(
    table: Table, name: str, learner: Learner, context: Context, promise: Promise | None = None
) -> TrainedModel:
    """On all of the table's rows, or on as many as the learner takes."""
    with one_blas_thread():
        fitted, policy = fit_with_policy(learner, table, table.all_rows, context)
    share = min((learner.most_rows or table.n_rows) / table.n_rows, 1)
    return TrainedModel(
        kind=learner.kind,
        name=name,
        rows=round(share * table.n_cases),
        schema=table.schema,
        fitted=fitted,
        policy=policy,
        profile=Profile.of(table, None if policy.prior is None else policy.prior_ratios),
        promise=promise,
        weighting=table.weighting,
    )
