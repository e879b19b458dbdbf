"""Fits the models for main events, stories, types and references."""
