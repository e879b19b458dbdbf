"""The site: settings, command line, embedded PostgreSQL, accounts and jobs."""
