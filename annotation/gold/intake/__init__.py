"""Holding the drafts that gold files give against what a corpus has, and storing what is new."""
