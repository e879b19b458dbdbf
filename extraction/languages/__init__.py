"""A folder for each language, behind one interface. No Django."""
