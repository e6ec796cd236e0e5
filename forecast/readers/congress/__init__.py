"""Readers of the congressional sources."""
