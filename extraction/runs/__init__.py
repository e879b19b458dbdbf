"""Running a method as a job: from the corpus's documents to stored events."""
