"""One module a file format. They read and write plain nodes, which `Network` checks."""
