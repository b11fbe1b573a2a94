"""Trained models: a fitted learner with its schema and decision rule, and their file."""
