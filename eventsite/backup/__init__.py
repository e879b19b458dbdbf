"""A backup is a zip file with a manifest and each table as PostgreSQL's COPY writes it.

Unlike pg_dump's files it needs no client programs, and it moves between major versions in either direction.
"""
