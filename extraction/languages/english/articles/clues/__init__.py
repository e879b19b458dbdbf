"""What the news method's models need to know of English."""
