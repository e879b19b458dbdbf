"""Texts as tokens, and what is known of words beforehand."""
