"""Stages, what they hand on, and a workspace in memory that runs them. No Django."""
