"""Search by selection, crossover and mutation."""
