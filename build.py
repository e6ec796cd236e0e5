"""Build the site, or run another command: `uv run build.py --help`."""

from site_src.cli import main

if __name__ == "__main__":
    main()
