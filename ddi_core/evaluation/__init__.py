"""Splits, metrics and the experiments."""
