"""Checks on the ROM as it ships, and the tools that read and rebuild it."""
