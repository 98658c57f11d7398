"""The closed loop: what to show, ask or correct next, steered by the model of a person."""
