"""Chinese articles to triples."""
