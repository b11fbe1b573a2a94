"""Bands have no SQL, and the refusal names them as the cause."""

from terazi.learners.preparation.discretisation import Bands
from terazi.messages.errors import InputError
from terazi.messages.translation import gettext
from terazi.writers.as_case._syntax import Columns


def columns_after(step: Bands, columns: Columns) -> Columns:
    raise InputError(gettext("A model on discretised columns has no SQL form. Train it without."))
