"""What numeric code shares: array types, compiled kernels, vectors, and threads."""
