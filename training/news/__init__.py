"""Fits the reader of news sentences. Only `chinese/` knows a language."""
