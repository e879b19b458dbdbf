"""What Eventsite changes in the waitress web server, so that no client can use up its disk or its threads."""
