"""Which forecast a page shows: of record, imported, or a scenario."""
