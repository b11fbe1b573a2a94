"""Turning a document of one version into one of the next.

Each upgrade is frozen once its next version is released. It is a pure function of the document and
the arrays' declared shapes, and imports nothing of terazi's, so that no later change reaches it.
"""

from collections.abc import Callable

from terazi.messages.translation import gettext
from terazi.modelfile.records import Member, Node
from terazi.modelfile.upgrades import version_1
from terazi.modelfile.validation import Damaged

_UPGRADES = {1: version_1.upgrade}


def upgrade(document: Node, version: int, shape_of: Callable[[Member], tuple[int, ...]]) -> Node:
    try:
        return _UPGRADES[version](document, shape_of)
    except (LookupError, TypeError, ValueError, RecursionError):
        message = gettext("Its document or the declared size of an array breaks format {version}.")
        raise Damaged(message.format(version=version)) from None
