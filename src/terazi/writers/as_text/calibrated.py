"""That a model's probabilities are calibrated, and how."""

from terazi.learners.wrappers.calibration import Calibrated
from terazi.messages.translation import gettext
from terazi.writers.explanation import Explanation
from terazi.writers.view import View


def describe(calibrated: Calibrated, view: View) -> Explanation:
    message = gettext("Its probabilities are calibrated ({method}) before each decision.")
    method = calibrated.method
    return Explanation([message.format(method=method)], {"calibration": method})
