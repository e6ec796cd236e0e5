#!/usr/bin/env bash
# Cut the simplified state shapes from the npm release of vega-datasets. Needs Node.js.
set -euo pipefail
target=$(cd "$(dirname "$0")/.." && pwd)/site_src/charts/states.topo.json
cd "$(mktemp -d)"
npm install --silent --ignore-scripts --prefix . vega-datasets@3.3.1 mapshaper@0.6.102
node_modules/.bin/mapshaper -i node_modules/vega-datasets/data/us-10m.json id-field=fips -target states -proj init=wgs84 \
  -filter 'fips <= 56' -filter-islands min-area=350km2 -simplify interval=14km keep-shapes -clean \
  -o "$target" format=topojson quantization=20000 id-field=fips drop-table force
