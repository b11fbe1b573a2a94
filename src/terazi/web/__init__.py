"""The workbench: terazi in a browser, served to this machine only.

It calls the same library as the command line, and computes no figure of its own.
"""
