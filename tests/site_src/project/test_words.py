from site_src.project.words import margin, odds, signed


def test_rounding_is_honest():
    assert [str(odds(chance)) for chance in (0, 0.004, 0.5, 0.996, 1)] == ["<1%", "<1%", "50%", ">99%", ">99%"]
    assert [str(margin(share)) for share in (49.995, 50, 52)] == ["R+0.01", "Even", "D+4.0"]
    assert str(signed(-0.04)) == "0.0"
