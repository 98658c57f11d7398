"""Showing versus doing (Ho et al.): routes chosen so that an observer can tell which reward is the true one.

A hypothesis is one reward that the observer thinks possible. A pair is a state with one of its actions.
A route's beginnings are its first 0, 1, 2, ... steps. Probabilities are held as natural logarithms.
"""
