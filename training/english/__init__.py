"""Fits the English word list and taggers."""
