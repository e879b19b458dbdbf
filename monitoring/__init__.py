"""Feeds that bring documents in, and watches that tell people what is new."""
