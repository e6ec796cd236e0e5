"""The site generator: commands, settings, posts, figures, pages and output."""
