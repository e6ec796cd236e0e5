"""What any file of an author's goes through: limits, text, checksums, and which files to pass over."""
