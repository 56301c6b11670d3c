"""Checks on how the source is laid out."""
