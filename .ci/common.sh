# shellcheck shell=bash disable=SC2034
# What .ci/check and .ci/run share. The first installs the tools and unpacks the release's command.
tools=$PWD/target/tools
unpacked=$PWD/target/unpacked
hivetool=$unpacked/hivetool
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

export HIVETOOL_CACHE=$scratch/cache

step() { printf '\n== %s\n' "$1"; }
