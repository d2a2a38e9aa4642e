# `docker compose up` runs Shadowright on the sandbox, until .env names a real chain. See docs/operating.md.
name: shadowright

# Compose has no "if". Each of these variables, when set, steps from sandbox/ over into real/.
x-chain: &chain deploy/compose/sandbox/${TATUM_API_KEY:+../real/}${SUI_GRAPHQL_URL:+../real/}${SUI_NETWORK:+../real/}${WATCH:+../real/}chain.yaml

x-confined: &confined
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  logging: { driver: local }

x-command: &command
  <<: *confined
  image: shadowright:0.1.0
  pull_policy: never
  init: true

x-probe: &probe
  interval: 5s
  timeout: 5s
  retries: 5
  start_period: 60s

x-service: &service
  <<: *command
  restart: unless-stopped
  # A service drains for 8 seconds at most.
  stop_grace_period: 15s
  depends_on:
    nats: { condition: service_healthy }
    streams: { condition: service_completed_successfully }
  healthcheck:
    <<: *probe
    test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8787/readyz"]

# A variable without a value is passed on from .env, if it is set there.
x-on-the-bus: &on-the-bus
  NATS_URL: nats://nats:4222
  NATS_PASSWORD_FILE: /run/keys/nats-password
  KEYS_DIR: /run/keys
  LOG_LEVEL:

services:
  # Makes the secrets on first start, and gives each container its own. It also builds the image.
  secrets:
    <<: *command
    build: .
    network_mode: none
    command: [secrets, /etc/shadowright/access.yaml, /secrets]
    environment:
      KEYS_DIR: /secrets/all
    volumes:
      - ./deploy/nats/access.yaml:/etc/shadowright/access.yaml:ro
      - keys:/secrets/all
      - keys-nats:/secrets/nats
      - keys-streams:/secrets/streams
      - keys-observer:/secrets/observer
      - keys-predictor:/secrets/predictor
      - keys-judge:/secrets/judge
      - keys-permits:/secrets/permits
      - keys-scout:/secrets/scout
      - keys-subscriber:/secrets/subscriber
      - keys-grafana:/secrets/grafana
      - keys-prometheus:/secrets/prometheus

  nats:
    <<: *confined
    image: nats:2.11.15-alpine
    command: [--config, /etc/nats/nats.conf]
    restart: unless-stopped
    depends_on:
      secrets: { condition: service_completed_successfully, restart: true }
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8222/healthz"]
    ports: ["127.0.0.1:${NATS_PORT:-4222}:4222"]
    volumes:
      - ./deploy/nats/nats.conf:/etc/nats/nats.conf:ro
      - keys-nats:/etc/nats/keys:ro
      - bus:/data

  # Creates and upgrades the streams, which no service may do.
  streams:
    <<: *command
    extends: { file: *chain, service: network }
    command: [streams]
    depends_on:
      nats: { condition: service_healthy }
    environment:
      <<: *on-the-bus
      NATS_USER: streams
    volumes: ["keys-streams:/run/keys:ro", "stream-upgrades:/data"]

  sandbox:
    <<: *command
    extends: { file: *chain, service: sandbox }
    command: [sandbox, --force, --out, /sandbox/.env]
    restart: unless-stopped
    # For the image, which that step builds.
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      <<: *probe
      test: [CMD-SHELL, "test -s /sandbox/.env && wget -qO /dev/null http://127.0.0.1:8790/healthz"]
    volumes: ["sandbox:/data", "sandbox-settings:/sandbox"]

  observer:
    <<: *service
    extends: { file: *chain, service: observer }
    command: [serve, observer]
    environment:
      <<: *on-the-bus
      NATS_USER: observer
      BACKFILL_WALLETS:
      MAX_HEAD_AGE_MS:
      STREAM_STALL_MS:
    volumes: ["keys-observer:/run/keys:ro", "observer-cache:/data"]

  predictor:
    <<: *service
    extends: { file: *chain, service: predictor }
    command: [serve, predictor]
    environment:
      <<: *on-the-bus
      NATS_USER: predictor
      PREDICTOR:
      LLM_BASE_URL:
      LLM_MODEL:
      LLM_API_KEY:
      LLM_TIMEOUT_MS:
    volumes: ["keys-predictor:/run/keys:ro"]

  judge:
    <<: *service
    extends: { file: *chain, service: judge }
    command: [serve, judge]
    environment:
      <<: *on-the-bus
      NATS_USER: judge
    # SQLite's temporary files go to /var/tmp, here and in permits. In /tmp they would be memory.
    volumes: ["keys-judge:/run/keys:ro", /var/tmp]

  permits:
    <<: *service
    extends: { file: *chain, service: permits }
    command: [serve, permits]
    environment:
      <<: *on-the-bus
      NATS_USER: permits
      BOARD_URL: ${BOARD_URL:-http://127.0.0.1:${PORT:-8787}}
      POLICY_FILE: /etc/shadowright/policy.yaml
      GRANT_SECONDS:
      CATCH_UP_MS:
      CHECKS_PER_MINUTE:
      REQUESTS_PER_MINUTE:
      SIGN_IN_DAYS:
      OWNERS_MAY_WATCH:
      MAX_WALLETS:
      PUSH_ORIGINS:
      # Through the proxy. It is used only on the sandbox.
      SUI_PUBLIC_GRAPHQL_URL: public/graphql
      WEBHOOK_URLS:
      WEBHOOK_SECRET:
    volumes:
      - keys-permits:/run/keys:ro
      - /var/tmp
      - witness:/data
      - type: bind
        source: ${POLICY_FILE:-./deploy/compose/policy.yaml}
        target: /etc/shadowright/policy.yaml
        read_only: true
        bind: { create_host_path: false }

  scout:
    <<: *service
    extends: { file: *chain, service: scout }
    command: [serve, scout]
    environment:
      <<: *on-the-bus
      NATS_USER: scout
      SCOUT_BUDGET:
      SCOUT_WATCH:
    volumes: ["keys-scout:/run/keys:ro"]

  # Holds the one published port, so that permits can be scaled.
  proxy:
    <<: *confined
    image: nginx:1.28.0-alpine
    user: nginx
    entrypoint: [nginx, -e, stderr, -c, /etc/nginx/nginx.conf]
    stop_signal: SIGTERM
    restart: unless-stopped
    depends_on:
      permits: { condition: service_healthy }
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8787/readyz"]
    ports: ["127.0.0.1:${PORT:-8787}:8787"]
    volumes: ["./deploy/nginx/nginx.conf:/etc/nginx/nginx.conf:ro"]

  # `docker compose run --rm subscriber` prints permit events, as the user that can do nothing else.
  subscriber:
    <<: *command
    profiles: [tools]
    entrypoint: [shadowright, subscribe]
    environment:
      <<: *on-the-bus
      NATS_USER: subscriber
    volumes: ["keys-subscriber:/run/keys:ro"]

  # `docker compose --profile agent up` does one wallet's chores, given AGENT_TOKEN in .env. It is not on the bus,
  # and nothing else mounts the volume with its key.
  agent:
    <<: *command
    profiles: [agent]
    entrypoint: [shadowright-agent]
    command: [run]
    restart: unless-stopped
    depends_on:
      proxy: { condition: service_healthy }
    environment:
      AGENT_DIR: /data
      AGENT_GRAPHQL_URL:
      SHADOWRIGHT_URL: http://proxy:8787
      SHADOWRIGHT_TOKEN: ${AGENT_TOKEN:-}
    volumes: ["agent:/data"]

  prometheus:
    <<: *confined
    extends: { file: *chain, service: prometheus }
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yaml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=90d
      - --web.listen-address=0.0.0.0:9090
    restart: unless-stopped
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:9090/-/ready"]
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes: ["./deploy/prometheus:/etc/prometheus:ro", "keys-prometheus:/run/keys:ro"]

  grafana:
    <<: *confined
    image: grafana/grafana:12.3.1
    restart: unless-stopped
    depends_on:
      secrets: { condition: service_completed_successfully }
      prometheus: { condition: service_healthy }
    healthcheck:
      <<: *probe
      test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:3000/api/health"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/keys/grafana-password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/accuracy.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./deploy/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./deploy/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - keys-grafana:/run/keys:ro
      - grafana:/var/lib/grafana

volumes:
  # `shadowright backup` copies these two together. See docs/operating.md.
  keys:
  bus:

  # Copied from `keys` at each start.
  keys-nats:
  keys-streams:
  keys-observer:
  keys-predictor:
  keys-judge:
  keys-permits:
  keys-scout:
  keys-subscriber:
  keys-grafana:
  keys-prometheus:

  # The agent's own key, which holds only its gas.
  agent:

  # Holds a stream's copy while an upgrade rebuilds it.
  stream-upgrades:
  # Says how far the bus had come, so that its loss pauses every wallet.
  witness:
  observer-cache:
  metrics:
  grafana:
  sandbox:
  sandbox-settings:
  sandbox-metrics:
