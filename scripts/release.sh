#!/usr/bin/env bash
# Releases $GITHUB_SHA under the version in package.json, and points the major tag at it.
set -euo pipefail

version=$(node --print 'require("./package.json").version')
major=v${version%%.*}
notes=$(awk -v heading="## $version" '/^## / { keep = $0 == heading; next } keep' CHANGELOG.md)
if [[ -z ${notes//[[:space:]]/} ]]; then
  echo "CHANGELOG.md has no section '## $version'." >&2
  exit 1
fi

refs=repos/$GITHUB_REPOSITORY/git/refs
# This fails if the tag exists: an exact version never moves.
gh api "$refs" --raw-field "ref=refs/tags/v$version" --raw-field "sha=$GITHUB_SHA"
gh release create "v$version" --verify-tag --title "v$version" --notes "$notes"

if [[ $version == *-* ]]; then exit 0; fi
if gh api "repos/$GITHUB_REPOSITORY/git/ref/tags/$major" --silent 2>/dev/null; then
  gh api --method PATCH "$refs/tags/$major" --raw-field "sha=$GITHUB_SHA" --field force=true
else
  gh api "$refs" --raw-field "ref=refs/tags/$major" --raw-field "sha=$GITHUB_SHA"
fi
