"""Verdicts, gold events and scores."""
