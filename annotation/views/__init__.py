"""The pages for judging, gold and scores."""
