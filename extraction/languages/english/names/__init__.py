"""A collection's dictionary of names: gathering it, and looking it up."""
