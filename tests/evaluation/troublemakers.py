"""Models that never finish a fit."""

import os
import time

from sklearn.base import BaseEstimator, ClassifierMixin

from terazi.compute.cancellation import checkpoint


class Endless(ClassifierMixin, BaseEstimator):
    def fit(self, features, labels):
        while True:
            checkpoint()
            time.sleep(0.01)


class Deadly(ClassifierMixin, BaseEstimator):
    def fit(self, features, labels):
        os._exit(1)
