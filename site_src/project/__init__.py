"""Settings, the content folder, addresses and wording."""
