"""Fits the models of the English clues."""
