"""Teach people how a robot decides."""
