"""Files as people and their tools save them, turned into rows and documents. No Django."""
