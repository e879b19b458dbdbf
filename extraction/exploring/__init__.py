"""Reading a done run, for the pages and the API alike."""
