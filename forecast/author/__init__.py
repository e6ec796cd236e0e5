"""Readers for the files that an author saves or types."""
