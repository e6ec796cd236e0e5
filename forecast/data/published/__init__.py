"""Which of the pinned sources make up each table, and the repairs that they need."""
