"""Parsing with lark, with its faults turned into messages."""

from functools import cache
from typing import Any

import lark

from terazi.bayesnet.formats.definitions import Definitions
from terazi.messages.translation import gettext
from terazi.messages.wording import quote


@cache
def _parser(grammar: str) -> lark.Lark:
    return lark.Lark(grammar, parser="lalr", propagate_positions=True)


def parse(grammar: str, text: str, definitions: Definitions) -> Any:
    try:
        return _parser(grammar).parse(text)
    except lark.UnexpectedInput as error:
        token = str(getattr(error, "token", None) or getattr(error, "char", ""))
        if token:
            problem = gettext("{token} is out of place.").format(token=quote(token))
        else:
            problem = gettext("the file ends too soon.")
        raise definitions.fault(max(error.line, 1), problem) from None


def words(tree: Any) -> list[str]:
    """The tokens directly under a rule, unquoted."""
    tokens = (str(each) for each in tree.children if isinstance(each, lark.Token))
    return [token[1:-1] if token.startswith('"') else token for token in tokens]
