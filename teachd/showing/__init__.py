"""Showing versus doing (Ho et al. 2016): how to move so that an observer reads the reward."""
