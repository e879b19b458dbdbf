"""Matching, agreement and scores as plain calculations, without Django."""
