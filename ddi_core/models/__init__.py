"""Similarities and labels in, scores out."""
