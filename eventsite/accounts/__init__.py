"""Logging in, passwords and API tokens. There is no open sign-up."""
