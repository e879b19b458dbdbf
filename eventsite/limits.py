"""Limits of size, nesting and rate. docs/limits.md explains each to users."""

MEGABYTE = 1024 * 1024

# One HTTP request, with every file in it. The web server refuses a larger one before reading it.
REQUEST_BYTES = 4096 * MEGABYTE
# The part of a request that is not files, such as pasted text or a batch of documents. It is held in memory.
FORM_BYTES = 64 * MEGABYTE
# Files in one upload, which may be a whole folder of articles.
FILES_PER_REQUEST = 1000
