"""Learners that decide by the most similar training rows."""
