"""How much memory a piece of work takes."""

import tracemalloc


def with_peak_memory(work):
    """The work's result, and the most bytes that Python and NumPy held for it at once."""
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
