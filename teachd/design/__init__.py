"""Scenes designed for one point: small maps built from a grid's legend and rules."""
