"""Ordered lists of IF-THEN rules, simplified from a tree or read from a file."""
