"""The two extraction methods. Neither knows a language. No Django."""
