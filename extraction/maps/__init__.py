"""Maps drawn on the server, from outlines that are shipped. No Django."""
