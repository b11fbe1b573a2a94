"""A sum of one curve or table for each column, and of a few for pairs of columns."""
