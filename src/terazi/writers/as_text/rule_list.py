"""A rule list, and the rule that decides a row."""

from typing import Any

from terazi.data.schema import Schema
from terazi.data.table import Table
from terazi.learners.rules.model import RuleList, first_match
from terazi.messages.document import Lines
from terazi.messages.translation import gettext, ngettext
from terazi.messages.wording import sentences
from terazi.writers.decision_rule import Outvoted
from terazi.writers.explanation import Explanation
from terazi.writers.rule_syntax import HOW_A_LIST_DECIDES, Rule, condition_text, rules_of
from terazi.writers.view import View


def shows_every_column(model: RuleList) -> bool:
    return True


def describe(model: RuleList, view: View) -> Explanation:
    rules = rules_of(model, view)
    size = ngettext("A list of {count:,} rule.", "A list of {count:,} rules.", len(rules))
    guide = Outvoted(view).guide(
        [rule.decision for rule in rules], model.counts, model.class_shares
    )
    summary = sentences(size.format(count=len(rules)), gettext(HOW_A_LIST_DECIDES), guide)
    lines = Lines([rule.text(view.schema) for rule in rules])
    return Explanation([summary, lines], {"rules": [_facts(rule, view.schema) for rule in rules]})


def explain_row(model: RuleList, view: View, row: Table, steps: bool) -> Explanation:
    index = int(first_match(model.premises, row, row.all_rows)[0])
    rule = rules_of(model, view)[index]
    heading = gettext("Rule {number} is the first that fits:").format(number=index + 1)
    facts = {"rule": {"number": index + 1, **_facts(rule, view.schema)}}
    return Explanation([heading, Lines([rule.text(view.schema)])], facts)


def _facts(rule: Rule, schema: Schema) -> dict[str, Any]:
    return {
        "conditions": [condition_text(condition, schema) for condition in rule.conditions],
        "prediction": schema.classes[rule.decision],
        "rows": rule.counts.sum(),
        "support": rule.support,
        "confidence": rule.confidence,
    }
