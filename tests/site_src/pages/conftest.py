"""Chromium, and sites served under a sub-path."""

from contextlib import ExitStack
from urllib.parse import unquote

import pytest
from playwright.sync_api import sync_playwright
from support import CHROMIUM, served


@pytest.fixture(scope="module")
def _chromium():
    if not CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def browser(_chromium):
    yield _chromium
    for context in _chromium.contexts:
        context.close()


@pytest.fixture
def serve():
    """Gives the address at which it serves a built folder."""

    def address_of(folder):
        def translate(path):
            # The 404 page of this build is made for a domain's root.
            return folder / unquote(path.partition("?")[0].removeprefix("/forecast")[1:])

        return f"{servers.enter_context(served(translate))}/forecast/"

    with ExitStack() as servers:
        yield address_of


@pytest.fixture
def country(serve, made_up_pages):
    return serve(made_up_pages)
