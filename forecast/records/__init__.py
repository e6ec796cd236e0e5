"""What is kept and passed around: forecasts, results, and the frozen format."""
