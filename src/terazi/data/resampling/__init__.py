"""Splitting a table's rows into rounds of training and testing."""
