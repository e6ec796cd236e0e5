#!/usr/bin/env bash
# Cut the simplified state shapes from the npm release of vega-datasets. Needs Node.js.
set -euo pipefail
target=$(cd "$(dirname "$0")/.." && pwd)/site_src/charts/states.topo.json
cd "$(mktemp -d)"
npm install --silent --prefix . vega-datasets@3.3.1 topojson-client@3.1.0 topojson-server@3.0.1 topojson-simplify@3.0.3
PATH=$PWD/node_modules/.bin:$PATH
topo2geo states=states.json < node_modules/vega-datasets/data/us-10m.json
geo2topo states=states.json \
  | toposimplify --spherical-area 8e-6 --filter-detached \
  | topoquantize 2e4 > "$target"
