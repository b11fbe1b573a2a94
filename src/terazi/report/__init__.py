"""Showing results, in a terminal and elsewhere. Nothing here computes a figure.

- A module named for a result, such as `comparison` or `check`, puts it in words and grids.
- Those with `chart` in their names draw, in the style of `charts`. `gallery` lists each result's.
- Each `*_page` lays one command's words and charts out in `sections`, as HTML by `markup`.
"""
