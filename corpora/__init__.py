"""Corpora, their members, documents and dictionaries."""
