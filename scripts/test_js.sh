#!/usr/bin/env bash
# Packs the npm package, installs it outside the checkout, and tests it there against the program:
# scripts/test_js.sh PATH/TO/ninefold. It needs Node.js, and Chromium on PATH or in $CHROMIUM.
set -euo pipefail
NINEFOLD=$(realpath "$1")
CHECKOUT=$(cd "$(dirname "$0")/.." && pwd)
export NINEFOLD CHECKOUT
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cd "$CHECKOUT/js"
npm ci --no-audit --no-fund
npm pack --loglevel warn --pack-destination "$work"
npm run lint

cd "$work"
bytes=$(wc -c <ninefold-*.tgz)
echo "The package has $bytes bytes."
((bytes < 900000)) # This catches a dependency or a format that slips in.

echo '{ "type": "module" }' >package.json
npm install --offline --no-audit --no-fund ./ninefold-*.tgz
ln -s "$CHECKOUT"/js/node_modules/{playwright-core,vite} node_modules/
cp -r "$CHECKOUT/js/tests" .
"$CHECKOUT/js/node_modules/.bin/tsc" --strict --noEmit --module nodenext --types '' tests/types.ts
node --test --test-concurrency=1 tests/*.test.js
