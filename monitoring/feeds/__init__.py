"""Polling RSS and Atom addresses for a corpus."""
