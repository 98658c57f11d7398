"""Domains and results as Python objects. Each method builds a request, and wraps its result."""
