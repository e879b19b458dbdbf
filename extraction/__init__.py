"""Runs of the extraction methods, and the events that they find."""
