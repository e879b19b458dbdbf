"""The API for judging, gold and scores."""
