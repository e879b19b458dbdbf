"""Fitting the models that read Chinese posts."""
