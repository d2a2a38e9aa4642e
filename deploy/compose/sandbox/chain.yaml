# What compose.yaml adds while no real chain is named. No key or address of a chain or relayer comes from .env here.
services:
  sandbox:
    scale: 1

  network:
    environment:
      SUI_NETWORK: sandbox

  # The sandbox leaves its made-up credentials, limits and wallets in a .env file, in these services' working folder.
  observer: &on-the-sandbox
    depends_on:
      sandbox: { condition: service_healthy }
    working_dir: /run/sandbox
    # Docker makes a working folder as root. Without nocopy, the empty volume would take that owner and shut the sandbox out.
    volumes: ["sandbox-settings:/run/sandbox:ro,nocopy"]
    environment:
      SUI_NETWORK: sandbox
      SUI_GRAPHQL_URL: http://sandbox:8790/graphql
      SUI_GRPC_URL: http://sandbox:8792
      MEMWAL_SERVER_URL: http://sandbox:8791
  predictor: *on-the-sandbox
  judge: *on-the-sandbox
  permits: *on-the-sandbox

  scout:
    environment:
      SUI_NETWORK: sandbox
      SCOUT_EVERY_DAYS: ${SCOUT_EVERY_DAYS:-1}

  prometheus:
    volumes: ["sandbox-metrics:/prometheus"]
