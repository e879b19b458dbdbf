"""Parts of speech and likely names, from one text alone."""
