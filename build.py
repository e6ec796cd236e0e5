"""Build the site, or run another command: `uv run build.py --help`."""

import sys

# uv installs libraries uncompiled. Where PYTHONDONTWRITEBYTECODE is set, every run would compile them all again.
sys.dont_write_bytecode = False

from site_src.cli import main  # noqa: E402

if __name__ == "__main__":
    main()
