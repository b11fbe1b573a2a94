"""Steps that are learned from the training rows and change the columns that a learner sees."""
