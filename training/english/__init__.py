"""Fits the English word list and tagger."""
