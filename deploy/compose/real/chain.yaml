# What compose.yaml adds once .env names a real chain. A variable without a value is passed on from there.
x-network: &network
  SUI_NETWORK: ${SUI_NETWORK:-mainnet}

x-walrus: &walrus
  <<: *network
  MEMWAL_PRIVATE_KEY:
  MEMWAL_ACCOUNT_ID:
  MEMWAL_SERVER_URL:
  MEMWAL_POINTS_PER_MINUTE:
  MEMWAL_POINTS_PER_HOUR:
  MEMWAL_POLL_MS:
  MEMWAL_RECALL_WAIT_MS:
  MEMWAL_RENEW:
  MEMWAL_REPLAY_LOST:
  MEMWAL_TRUSTED_KEYS:

services:
  sandbox:
    scale: 0

  network:
    environment: *network

  observer:
    environment:
      <<: *network
      TATUM_API_KEY:
      SUI_GRAPHQL_URL:
      SUI_GRPC_URL:
      TATUM_STREAM_CREDITS_PER_MINUTE:
      TATUM_REQUESTS_PER_SECOND:
      TATUM_MONTHLY_CREDITS:
      TATUM_CREDITS_PER_REQUEST:
      TATUM_RENEWAL_DAY:
      POLL_IDLE_MS:
      POLL_BURST_MS:
      ACCEPT_HISTORY_GAPS:

  predictor:
    environment: *walrus

  judge:
    environment: *walrus

  permits:
    environment:
      <<: *walrus
      WATCH:

  scout:
    environment:
      <<: *network
      SCOUT_EVERY_DAYS:

  prometheus:
    volumes: ["metrics:/prometheus"]
