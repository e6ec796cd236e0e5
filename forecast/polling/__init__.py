"""From raw polls to one average per race."""
