name: Public checks
on: [push]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .holdout/python-version
          cache: pip
      - run: pip install --no-compile -r requirements.txt
      # The data folders are not committed, so the checks on real data are left out.
      - run: holdout check
