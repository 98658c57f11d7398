"""Every sentence that a learner reads: rules, explanations and trade-offs."""
