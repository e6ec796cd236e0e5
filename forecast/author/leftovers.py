"""Files that editors, sync tools and operating systems leave beside an author's own."""

import re
from pathlib import Path

_LEFTOVER = re.compile(
    r"\..*|~.*|#.*#|.*~|.*\.(bak|sw[a-p]|tmp|orig|rej|part|crdownload)|.*:zone\.identifier"
    r"|desktop\.ini|(eh)?thumbs\.db|icon\r|__macosx|__pycache__",
    re.IGNORECASE | re.DOTALL,
)


def is_leftover(path: Path) -> bool:
    """By its own name alone. Any name that starts with a dot counts."""
    return bool(_LEFTOVER.fullmatch(path.name))
