"""Comparing learners: running them on shared splits, and judging what they predicted."""
