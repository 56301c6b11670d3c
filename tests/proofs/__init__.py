"""Proofs of the compiled comparison and of the execution gate."""
