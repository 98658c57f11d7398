"""Pictures of scenarios and beliefs. Shape, pattern and words carry the meaning; colour only repeats it."""
