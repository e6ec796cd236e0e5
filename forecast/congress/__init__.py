"""The House and the Senate: their rules, and what their models share."""
