"""The main job on a table that scikit-learn ships."""

from sklearn.datasets import load_breast_cancer

from terazi.api.comparison import Comparison
from terazi.api.comparison_run import compare
from terazi.data.formats.frames import read_frame
from terazi.messages.translation import gettext
from terazi.options.resampling import Progress


def run_demo(progress: Progress | None) -> Comparison:
    """The Wisconsin diagnostic table, by W. H. Wolberg, W. N. Street and O. L. Mangasarian."""
    tumours = load_breast_cancer()
    columns = dict(zip(tumours.feature_names, tumours.data.T, strict=True))
    columns["diagnosis"] = tumours.target_names[tumours.target].tolist()
    table = read_frame(columns, gettext("Wisconsin breast cancer"))
    result = compare(table, "diagnosis", costs={("malignant", "benign"): 10}, progress=progress)
    result._command = "terazi demo"  # not a message
    return result
