"""Saved views, each with an Atom feed and perhaps an address for its messages."""
