"""Fits the models that judge posts and their clusters."""
