"""Bytes to checked tables: one reader for each layout, whoever supplied the file."""
