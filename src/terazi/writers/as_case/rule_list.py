"""A rule list as one CASE, with a WHEN a rule."""

from terazi.learners.rules.model import RuleList
from terazi.writers.as_case._syntax import Columns, class_literal, predicate
from terazi.writers.view import View


def expression(model: RuleList, view: View, columns: Columns) -> str:
    schema = view.schema
    *decisions, otherwise = (
        class_literal(schema, each) for each in view.decide(model.class_shares)
    )
    cases = [
        f"  WHEN {' AND '.join(predicate(each, schema, columns) for each in conditions)}"
        f" THEN {decision}"
        for conditions, decision in zip(model.premises, decisions, strict=True)
    ]
    return "\n".join(["CASE", *cases, f"  ELSE {otherwise}", "END"]) if cases else otherwise
