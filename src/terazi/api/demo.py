"""The main job on a table that scikit-learn ships."""

from sklearn.datasets import load_breast_cancer

from terazi.data.formats.frames import read_frame
from terazi.messages.translation import gettext
from terazi.options.jobs import CompareOptions


def demo_options() -> CompareOptions:
    """The Wisconsin diagnostic table, by W. H. Wolberg, W. N. Street and O. L. Mangasarian."""
    tumours = load_breast_cancer()
    columns = dict(zip(tumours.feature_names, tumours.data.T, strict=True))
    columns["diagnosis"] = tumours.target_names[tumours.target].tolist()
    table = read_frame(columns, gettext("Wisconsin breast cancer"))
    costs = {("malignant", "benign"): 10}
    return CompareOptions(table, "diagnosis", costs=costs, resampling="cv:10")
