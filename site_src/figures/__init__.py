"""What each figure shows and says."""
