"""A domain's text while someone edits it: where its fields stand, and changes that keep its layout."""
