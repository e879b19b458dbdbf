"""Fits everything that is shipped."""
