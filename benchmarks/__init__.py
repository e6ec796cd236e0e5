"""Timings of Hindsight's commands."""
