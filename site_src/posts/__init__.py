"""Markdown posts, with live numbers, figures and checked claims."""
