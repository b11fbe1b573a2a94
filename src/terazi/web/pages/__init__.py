"""One module for each page of the workbench, with a Flask `blueprint`."""
