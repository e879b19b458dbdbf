"""Limits of size, nesting and rate. docs/limits.md explains each to users."""

MEGABYTE = 1024 * 1024

# One HTTP request, with every file in it. The web server refuses a larger one before reading it.
REQUEST_BYTES = 4096 * MEGABYTE
# The body of a request with no session or token. It is less than the web server keeps in memory, so it is never stored.
ANONYMOUS_BODY_BYTES = 256 * 1024
# The part of a request that is not files, such as pasted text or a batch of documents. It is held in memory.
FORM_BYTES = 64 * MEGABYTE
# Files in one upload, which may be a whole folder of articles.
FILES_PER_REQUEST = 1000

# Wrong passwords for one name from one address, and how long that pair must then wait.
LOGIN_FAILURES = 5
LOGIN_LOCK_MINUTES = 15
# API tokens that one user holds.
TOKENS_PER_USER = 100
# Rows in one page of an API list.
PAGE_ROWS = 1000
# Characters in a search.
SEARCH_LENGTH = 500
# How deep the lists and objects of an API call's JSON body nest.
API_BODY_DEPTH = 32

# Imports
UPLOAD_BYTES = 2 * 1024**3  # All the files of one import, as sent.
WAITING_UPLOADS_PER_USER = 20  # Previewed or failed imports whose files are kept, for a day.
UNPACKED_BYTES = 20 * 1024**3  # What one gzip or zip file may unpack to, archives inside it included.
ARCHIVE_FILES = 1_000_000  # Files in one archive.
ARCHIVE_DEPTH = 4  # Archives inside archives.
WHOLE_BYTES = 256 * 1024**2  # What cannot be streamed: a workbook, a feed, a text file, one line or JSON value.
WORKBOOK_BYTES = 2 * 1024**3  # What a workbook may unpack to.
# What opening a workbook may take: a base, and more for each byte of the file. Cells are the rows times the columns of
# all its sheets, blank ones included.
WORKBOOK_MEMORY = 512 * MEGABYTE
WORKBOOK_MEMORY_PER_BYTE = 60
WORKBOOK_CELLS = 10_000_000
WORKBOOK_CELLS_PER_BYTE = 2
JSON_DEPTH = 100  # Lists and wrappers around the records of a JSON file.
TEXT_CHARACTERS = 1_000_000  # One document's title and text.
HTML_TAGS = 30_000  # In one document that is written in HTML.
LABEL_CHARACTERS = 500  # One document's id, author or category.
BATCH_DOCUMENTS = 10_000  # Documents in one call of the batch endpoint.

# The settings of a news run.
NEWS_TOPICS = 200
NEWS_ITERATIONS = 5_000
NEWS_TRIPLES_PER_SENTENCE = 100
# Imports and runs that one user may have waiting or running.
ACTIVE_JOBS_PER_USER = 50

# The settings of a tweet run.
TWEET_EVENTS = 10_000
TWEET_SWEEPS = 100_000

# Judging and gold events
SWEEP_RUNS = 25  # Runs that one sweep launches.
ROUND_TUPLES = 500_000  # Tuples in one round of judging; a larger run is judged by a sample.
JUDGES_PER_TUPLE = 100
GOLD_BYTES = 64 * MEGABYTE  # The files of one gold import, as sent.
GOLD_ROWS = 1_000_000  # Their events and tweet labels together.
GOLD_PHRASES = 1_000  # Accepted names, dates or keywords in one slot of a gold event.
GOLD_PHRASE_CHARACTERS = 1_000  # One of those, a summary, or a correction.
GUIDELINE_CHARACTERS = 50_000

# Dictionaries: a file is read within the request. Tongyici Cilin is 0.7 MB and gives 45,000 entries.
DICTIONARY_FILE_BYTES = 50 * 2**20
DICTIONARY_ENTRIES = 1_000_000
ENTRY_CHARACTERS = 200  # An entry's text, or one alias.
ENTRY_ALIASES = 2_000

# Feeds and watches
FEED_BYTES = 20 * MEGABYTE  # One answer, unpacked.
FEED_SECONDS = 30  # One poll, its redirects included.
FEED_REDIRECTS = 5
FEEDS_PER_CORPUS = 1000
WATCHES_PER_MEMBER = 100
ALERTS_PER_RUN = 200  # For one watch. Further news is only counted.
SINGLE_MESSAGES_PER_RUN = 10  # For one watch. The other alerts share one more message.
ALERTS_IN_A_MESSAGE = 20
MESSAGE_SECONDS = 60  # One try.
MESSAGE_TRIES = 32  # They span about a day.
ATOM_ENTRIES = 500
ALERT_DAYS = 90  # Older alerts and messages are deleted when their watch has news.

# Jobs are failed when the embedded database's disk has less than this left. On a full one PostgreSQL cannot even start.
SPARE_DISK_BYTES = 128 * MEGABYTE
# A large download is broken off when the temporary folder, where it waits for its client, has less than this left.
SPARE_DISK_FOR_DOWNLOADS = 2 * SPARE_DISK_BYTES
