"""Tests of the scripts that report on the other tests."""
