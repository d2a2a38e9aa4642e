# NATS on three nodes, with three copies of every stream:
#   docker compose -f compose.yaml -f deploy/compose/three-nodes.yaml up
x-nodes: &nodes
  NATS_URL: nats://nats:4222,nats://nats-2:4222,nats://nats-3:4222

services:
  nats:
    command: [--config, /etc/nats/cluster.conf, --server_name, nats-1]
    volumes:
      - ./deploy/nats/cluster.conf:/etc/nats/cluster.conf:ro
      - bus-1:/data

  nats-2:
    extends: { file: compose.yaml, service: nats }
    command: [--config, /etc/nats/cluster.conf, --server_name, nats-2]
    ports: !reset []
    volumes:
      - ./deploy/nats/cluster.conf:/etc/nats/cluster.conf:ro
      - bus-2:/data

  nats-3:
    extends: { file: compose.yaml, service: nats }
    command: [--config, /etc/nats/cluster.conf, --server_name, nats-3]
    ports: !reset []
    volumes:
      - ./deploy/nats/cluster.conf:/etc/nats/cluster.conf:ro
      - bus-3:/data

  streams:
    depends_on:
      nats-2: { condition: service_healthy }
      nats-3: { condition: service_healthy }
    environment:
      <<: *nodes
      NATS_REPLICAS: 3

  observer: { environment: *nodes }
  predictor: { environment: *nodes }
  judge: { environment: *nodes }
  permits: { environment: *nodes }
  scout: { environment: *nodes }
  subscriber: { environment: *nodes }

volumes:
  bus-1:
  bus-2:
  bus-3:
