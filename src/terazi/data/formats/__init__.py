"""One reader a file format. Each gives cells; none decides what a column means."""
