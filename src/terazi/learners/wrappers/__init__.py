"""Learners that wrap a learner, so that their work happens inside each training part."""
