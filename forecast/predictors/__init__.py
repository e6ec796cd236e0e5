"""What the models learn from: poll averages, fundamentals, and the tables of states and of seats."""
