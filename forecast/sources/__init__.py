"""Where the public data comes from, and how it gets onto this machine."""
