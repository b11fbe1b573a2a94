"""Why a row gets its probabilities: a contribution for each of the user's columns.

`structures` has a module for each kind of model whose contributions are exact. Any other model's
are sampled.
"""
