"""Learners: the papers' ideal one and a model of a person behind one seam, and simulated ones."""
