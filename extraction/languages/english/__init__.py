"""Tweets to names, places, dates and keywords."""
