"""The user study that Lee et al. propose: its materials, and who gets which in what order."""
