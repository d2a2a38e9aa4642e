#!/usr/bin/env bash
# Checks a running `docker compose up` on the sandbox, from outside. Usage: smoke.sh [replicas of each service]
set -euo pipefail
replicas=${1:-1}

eventually() {
  for _ in $(seq 90); do "$@" >/dev/null && return; sleep 2; done
  echo "Never came true: $*" >&2
  return 1
}
answers() { curl -fsS "${@:2}" | jq -e "$1"; }

link=$(docker compose exec -T permits shadowright link)
owner="Authorization: Bearer ${link#*#token=}"
api=${link%/#*}/v1

echo "The board, and its API with a token only"
curl -fsS "${link%#*}" | grep '<title>Shadowright' >/dev/null
test "$(curl -s -o /dev/null -w '%{http_code}' "$api/wallets")" = 401
eventually answers 'any(.wallets[]; .memories > 10)' -H "$owner" "$api/wallets"

echo "Prometheus finds every replica"
eventually answers '.data.result | length == 5' http://127.0.0.1:9090/api/v1/query \
  --data-urlencode "query=sum by (job) (up) == $replicas"

echo "Grafana has the dashboards, and reaches Prometheus"
eventually answers 'map(.title) | sort == ["Accuracy", "Credits", "Pipeline"]' 'http://127.0.0.1:3000/api/search?type=dash-db'
eventually answers '.data.result | length == 1' \
  'http://127.0.0.1:3000/api/datasources/proxy/uid/prometheus/api/v1/query?query=max(shadowright_judged)'

echo "A subscriber hears a pause"
subscriber=$(docker compose run --detach subscriber)
trap 'docker rm --force "$subscriber" >/dev/null' EXIT
has_printed() { docker logs "$subscriber" 2>&1 | grep "$1"; }
eventually has_printed Subscribed
wallet=$(curl -fsS -H "$owner" "$api/wallets" | jq -r '.wallets[0].address')
docker compose exec -T permits shadowright pause "$wallet"
eventually has_printed shadowright.permit.paused
docker compose exec -T permits shadowright resume "$wallet"

echo "No service was refused anything"
if docker compose logs nats | grep Violation; then exit 1; fi
