"""The processes behind `eventsite up` and `eventsite worker`."""
