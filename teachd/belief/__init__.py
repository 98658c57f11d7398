"""Cones of reward weights: clip, measure, sample."""
