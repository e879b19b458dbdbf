"""One gazetteer for every language. No Django."""
