"""A table of states by elections, and what the regression models that use it share."""
