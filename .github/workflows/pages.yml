name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    env:
      HINDSIGHT_DOWNLOADS: ${{ github.workspace }}/.hindsight-sources
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install uv && uv sync --locked --no-dev
      - uses: actions/cache@v4
        with:
          path: .hindsight-sources
          key: sources-${{ hashFiles('forecast/sources/registry.toml') }}
      - uses: actions/cache@v4
        with:
          path: .hindsight-cache
          key: build-${{ github.sha }}
          restore-keys: build-
      - id: pages
        uses: actions/configure-pages@v5
      - run: uv run --no-dev build.py fetch
      # Status 3 is a broken claim: the site is built, with the sentence marked, and must not hold back results.
      - run: uv run --no-dev build.py build --strict --base-url "$BASE_URL" || [ $? = 3 ]
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
