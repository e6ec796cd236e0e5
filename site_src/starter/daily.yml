# Publishes once a day, so that a post dated in the future goes up on its day.
# It has a file of its own because GitHub turns off a whole scheduled workflow after 60 days without a commit.
name: Daily

on:
  schedule:
    - cron: "17 5 * * *" # in UTC: just after midnight, US Eastern, in winter too

permissions:
  actions: write

jobs:
  publish:
    runs-on: ubuntu-latest
    steps:
      - run: gh workflow run pages.yml --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
