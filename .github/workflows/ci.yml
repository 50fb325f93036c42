name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with: { go-version-file: go.mod }
      - uses: actions/setup-node@v6
        with: { node-version: 22 }

      - name: Every check
        if: runner.os == 'Linux'
        # Ubuntu otherwise refuses the namespaces that Chromium's sandbox needs.
        run: |
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          go run ./build test

      - name: Vet, generated files and the view
        if: runner.os != 'Linux'
        run: go run ./build test vet generated view
      - name: The Go tests that need no Unix
        if: runner.os != 'Linux'
        run: go test ./build ./internal/timeline ./internal/store ./internal/provider/wire
      # Many of these were written for Linux. They show what is left to port, and fail nothing.
      - name: All Go tests, for information
        if: runner.os != 'Linux'
        continue-on-error: true
        timeout-minutes: 45
        run: go test ./...

  package:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With no names, all that Linux can build. A program needs the glibc that it was built on, or a later one.
          - { os: ubuntu-22.04, packages: "" }
          - { os: macos-15, packages: mac server-macos-arm64 }
          - { os: windows-2025, packages: windows server-windows-amd64 }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with: { go-version-file: go.mod }
      - uses: actions/setup-node@v6
        with: { node-version: 22 }
      - run: go run ./build package ${{ matrix.packages }}
      - name: Unpack each package, and hold a conversation through its command
        run: go run ./build verify
      - uses: actions/upload-artifact@v5
        with:
          name: parley-${{ runner.os }}
          if-no-files-found: error
          compression-level: 0
          path: |
            build/bin/parley?[0-9]*
            build/bin/SHA256SUMS
