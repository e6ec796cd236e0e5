import pytest

from forecast.errors import InputError
from forecast.files.text import read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["É", "a – b", "Luján’s", ""])
def test_short_text_is_not_guessed(tmp_path, encoding, text):
    (tmp_path / "a").write_bytes(f"{text}\n".encode(encoding))
    assert read_text(tmp_path / "a") == f"{text}\n"


def test_bytes_in_no_known_encoding_are_refused(tmp_path):
    (tmp_path / "a").write_bytes(b"caf\xe9 \x81\x8d")
    with pytest.raises(InputError, match="Save it as UTF-8"):
        read_text(tmp_path / "a")
