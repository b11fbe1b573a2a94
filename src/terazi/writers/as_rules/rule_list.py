"""A rule list, in its order."""

from terazi.learners.rules.model import RuleList
from terazi.messages.translation import gettext
from terazi.writers.rule_syntax import HOW_A_LIST_DECIDES, rules_of
from terazi.writers.view import View


def lines(model: RuleList, view: View) -> list[str]:
    comment = gettext(HOW_A_LIST_DECIDES)
    return [f"# {comment}", *(rule.text(view.schema) for rule in rules_of(model, view))]
