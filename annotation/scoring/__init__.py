"""Runs held against verdicts and gold events."""
