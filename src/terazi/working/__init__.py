"""A calculation as it is done on the board: the formula, the numbers put in, and the result.

Nothing here calculates an answer again. It sets out what a learner recorded, or calls the functions
that the model itself calls, so that the working and the answer cannot disagree.
"""
