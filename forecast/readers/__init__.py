"""Readers that turn each pinned source into a tidy table whose rows say when they became known."""
