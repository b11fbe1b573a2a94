"""The hand-written script that `terazi compare` replaces: sklearn_script.py TABLE MODEL...

It prints each model's 10-fold accuracy as JSON. FOLDS, if set, names a .npy file of fold numbers.
"""

import json
import os
import sys

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    KBinsDiscretizer,
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    StandardScaler,
)
from sklearn.tree import DecisionTreeClassifier

frame = pd.read_csv(sys.argv[1])
X, y = frame.iloc[:, :-1], frame.iloc[:, -1]
numeric = list(X.select_dtypes("number"))
nominal = [name for name in X if name not in numeric]
levels = [sorted(X[name].unique()) for name in nominal]
one_hot = OneHotEncoder(categories=levels, sparse_output=False, dtype=np.float32)
ordinal = OrdinalEncoder(categories=levels)


def pipeline(numbers, categories, model):
    return make_pipeline(make_column_transformer((numbers, numeric), (categories, nominal)), model)


bins = KBinsDiscretizer(10, encode="ordinal", strategy="uniform")
sizes = [10] * len(numeric) + [len(each) for each in levels]
MODELS = {
    "tree": pipeline(
        "passthrough", ordinal, DecisionTreeClassifier(criterion="entropy", min_samples_leaf=2)
    ),
    "nb": pipeline(bins, ordinal, CategoricalNB(min_categories=sizes)) if nominal else GaussianNB(),
    "knn": pipeline(MinMaxScaler(), one_hot, KNeighborsClassifier(5)),
    "mlp": pipeline(StandardScaler(), one_hot, MLPClassifier((32,), early_stopping=True)),
}
folds = PredefinedSplit(np.load(os.environ["FOLDS"])) if "FOLDS" in os.environ else 10
scores = {name: cross_val_score(MODELS[name], X, y, cv=folds, n_jobs=-1) for name in sys.argv[2:]}
print(json.dumps({name: values.mean() for name, values in scores.items()}))
