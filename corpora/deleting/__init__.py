"""Deleting documents, and undoing the import that brought them."""
