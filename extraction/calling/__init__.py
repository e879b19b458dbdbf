"""`eventsite.extract`: the readers and stages of the site, with no database, server or settings."""
