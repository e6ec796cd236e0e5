import re
import subprocess
import sys
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from support import ROOT


def test_serve_rebuilds_on_save_and_shows_mistakes(site):
    def get(path, **headers):
        try:
            return urlopen(Request(root + path, headers=headers)).read().decode()
        except HTTPError as error:
            return error.read().decode()

    def eventually(text):
        deadline = time.monotonic() + 60
        while text not in (page := get("posts/post/")):
            assert time.monotonic() < deadline, page
            time.sleep(0.05)
        return page

    site.post("First.", front="draft: true\n")
    command = [sys.executable, ROOT / "build.py", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            root = re.search(r"http://\S+", server.stderr.readline())[0]
            eventually("First.")
            assert f"<id>{root}posts/post/</id>" in get("feed.xml")
            assert f"<loc>{root}posts/post/</loc>" in get("sitemap.xml")
            before = get(".build")
            site.post("{{ nosuch }} <b>", front="")
            assert "First." in eventually("post.md, line 5")
            assert get(".build") != before
            site.post("Second.", front="")
            eventually("Second.")
            assert "Second." not in get("posts/post/", Host="example.org")
            assert "cannot be used" in site.fails("serve", "--port", root.split(":")[2].strip("/"))
        finally:
            server.terminate()
    assert not site.out.exists()
