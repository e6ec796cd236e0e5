"""One store, and the record of what each step read."""
