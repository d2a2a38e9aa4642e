name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  TURBO_TELEMETRY_DISABLED: "1"

jobs:
  # Docker runs here, so the tests take their NATS from testcontainers. The binary is for those that kill or configure it.
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          # The oldest that is supported. `npm ci` brings Node 24.
          node-version: 20
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends nats-server nginx prometheus
      # Their default ports are those that the tests use on other loopback addresses.
      - run: sudo systemctl stop nats-server nginx prometheus
      - run: npm ci
      - run: npm run lint
      - run: npm run typecheck
      - run: npm test
      - run: npm run test:install

  compose:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        files: [compose.yaml, "compose.yaml:deploy/compose/three-nodes.yaml"]
    env:
      COMPOSE_FILE: ${{ matrix.files }}
    steps:
      - uses: actions/checkout@v5
      - run: docker compose up --wait --scale observer=3 --scale predictor=3 --scale judge=3 --scale permits=3 --scale scout=3
      - run: deploy/compose/smoke.sh 3
      - name: Again, after a restart with one replica of each
        run: docker compose down && docker compose up --wait && deploy/compose/smoke.sh 1
      - if: failure()
        run: docker compose ps --all && docker compose logs --tail 200
