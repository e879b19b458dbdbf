"""The reading options of a command line."""

from argparse import ArgumentParser
from collections.abc import Mapping
from typing import Any

from corpora.readers.options import Options, described_options


def add_reading_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading the files")
    for name, description, choices in described_options():
        metavar = None if choices else name.rpartition("_")[2].upper()
        group.add_argument(f"--{name.replace('_', '-')}", choices=choices or None, metavar=metavar, help=description)


def options_from(arguments: Mapping[str, Any]) -> Options:
    return Options.among(arguments)
