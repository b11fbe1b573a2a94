"""Trained models: the whole way from a cell to a decision."""
