"""The parts of a tree's working, which training, a saved tree and a case share."""
