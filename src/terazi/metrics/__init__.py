"""Scores, curves and tests for predictions made by any classifier."""
