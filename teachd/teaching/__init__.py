"""Counterfactuals, demonstrations, tests, curricula and lessons."""
