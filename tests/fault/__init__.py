"""Fault campaigns on the shipped ROM, and on ROMs and chips that lack a countermeasure."""
