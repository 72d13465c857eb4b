# Builds the archives and the images of a tag such as v0.3.0. UNTESTED: this workflow has never run.
name: Release

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']

permissions:
  contents: read

jobs:
  archives:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Check that the tag is the version, and that the version is recorded and described
        run: |
          version=${GITHUB_REF_NAME#v}
          test "$(./mvnw --quiet --non-recursive help:evaluate -Dexpression=project.version -DforceStdout)" = "$version"
          test -d "system-tests/src/test/resources/releases/$version"
          awk -v heading="## $version" '/^## / { inside = $0 == heading; next } inside' CHANGELOG.md > "$RUNNER_TEMP/notes.md"
          test -s "$RUNNER_TEMP/notes.md"
      - run: .ci/run
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cd deploy/local/target
          sha256sum tideline.tar tideline-production.tar > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file "$RUNNER_TEMP/notes.md" \
            tideline.tar tideline-production.tar SHA256SUMS

  images:
    needs: archives
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
      - name: Build and push the four images
        env:
          TOKEN: ${{ github.token }}
        run: |
          echo "$TOKEN" | docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin
          for service in post-service follow-service feed-service fanout-worker; do
            docker build --push --file deploy/compose/Dockerfile --target service --build-arg SERVICE=$service \
              --tag "ghcr.io/${GITHUB_REPOSITORY,,}/$service:${GITHUB_REF_NAME#v}" .
          done
