name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        java: [17, 25]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: .ci/run -Dtestcontainers
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: logs-${{ matrix.java }}
          path: |
            **/target/**/*.log
            system-tests/target/browser

  compose:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: docker compose --profile monitoring up --build --wait --wait-timeout 600 --scale fanout-worker=3
      - run: deploy/compose/smoke-test
      - if: failure()
        run: docker compose --profile monitoring logs
