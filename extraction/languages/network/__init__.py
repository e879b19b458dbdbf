"""Runs a trained reader of sentences, whatever its language."""
