"""Models of who is being taught: the ideal learner of the papers, and a person."""
