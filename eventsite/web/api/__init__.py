"""The conventions that every API endpoint shares."""
