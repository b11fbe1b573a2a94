"""One column of cells: its kind, its levels, and how its numbers and dates are written."""
