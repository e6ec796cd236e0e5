"""Forecasts made elsewhere."""
