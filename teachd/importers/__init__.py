"""Other tools' models, turned into tabular domains."""
