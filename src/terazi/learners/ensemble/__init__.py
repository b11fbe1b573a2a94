"""A weighted mean of other models' probabilities."""
