#!/usr/bin/env python
"""The same as the `eventsite` command."""

from eventsite.cli import main

if __name__ == "__main__":
    main()
