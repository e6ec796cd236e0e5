"""Hindsight timed beside other generators. `docs/speed.md` has the method and the figures."""
