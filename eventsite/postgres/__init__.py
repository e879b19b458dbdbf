"""The embedded PostgreSQL: finding its programs, running the server, and sharing it between processes. No Django."""
