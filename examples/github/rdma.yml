name: RDMA tests
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Install Fauxbric
        env:
          ARCHIVE: ${{ vars.FAUXBRIC_ARCHIVE_URL }}
        run: |
          sudo apt-get update
          sudo apt-get install -y ibverbs-providers librdmacm-dev
          curl -fsSL "$ARCHIVE" | tar -xz -C "$RUNNER_TEMP"
          echo "$RUNNER_TEMP"/fauxbric-*/bin >>"$GITHUB_PATH"
      - name: Test
        run: |
          cmake -B build
          cmake --build build
          ctest --test-dir build --output-on-failure
