"""Updates: runs that read only the added documents and some around them, and carry older events over."""
