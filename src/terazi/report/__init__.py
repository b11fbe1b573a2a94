"""Showing results, in a terminal and elsewhere. Nothing here computes a figure."""
