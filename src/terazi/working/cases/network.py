"""A Bayesian network for one case: the product for each class, summed over any blanks."""

import numpy as np

from terazi.bayesnet.sums import Factorisation
from terazi.bayesnet.variables import Variables
from terazi.bayesnet.working import posterior_working, sums_by_state
from terazi.bayesnet.written_sums import SumWriter
from terazi.compute.arrays import MISSING
from terazi.data.table import Table
from terazi.learners.bayes.networks import NetworkModel, variable_names
from terazi.messages.abridging import Extent
from terazi.messages.message import retold
from terazi.messages.translation import gettext
from terazi.working.cases._decision import shown_classes
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def working(model: NetworkModel, view: View, row: Table, extent: Extent) -> Explanation:
    schema = view.schema
    # A column without a level still has one state in the model.
    states = [*(retold([*column.levels]) or ("",) for column in schema.nominal), schema.classes]
    variables = Variables(dict(zip(variable_names(schema), states, strict=True)))
    joint = Factorisation.by_chain_rule(
        variables, model.parents, model.tables, model.log_probability
    )
    target, evidence = len(row.codes), np.append(row.codes[:, 0], MISSING).astype(np.int32)
    posterior = model.probabilities(row, row.all_rows)[0]
    writer = SumWriter(joint, extent, case=frozenset(range(target)))
    writer.check_length(sums_by_state(joint, target, evidence))
    labels = shown_classes(view, posterior, extent)
    sums = posterior_working(writer, target, evidence, posterior.tolist(), labels)
    return Explanation(
        [
            gettext("X stands for the values of the case."),
            *sums.blocks,
        ],
        {"steps": {"sums": sums.sums, "posterior": view.by_class(posterior)}},
    )
