# One node, on port 8000:    docker compose up
# A cluster, on port 8080:   docker compose --profile cluster up
# See docs/deployment.md.
#
# Compose fills in variables for every profile, so a required one would stop the single node too. Instead,
# the cluster's secrets are empty by default, and each of its services refuses to start on an empty one.
name: gamehouse

x-server: &server
  build: .
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file:
    - path: house.env # any GAMEHOUSE_* settings
      required: false
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - >-
        import http.client, os, sys;
        house = http.client.HTTPConnection("127.0.0.1", int(os.environ["GAMEHOUSE_PORT"]));
        house.request("GET", "/readyz");
        sys.exit(house.getresponse().status != 200)
    interval: 5s
    timeout: 5s
    start_period: 30s

x-node: &node
  <<: *server
  profiles: [cluster]
  command:
    - sh
    - -c
    - >-
      : "$${PGPASSWORD:?set POSTGRES_PASSWORD in .env}"
      "$${GAMEHOUSE_ADMIN_TOKEN:?set it in .env}";
      exec gamehouse-server serve
  environment:
    GAMEHOUSE_DATABASE_URL: postgresql://gamehouse@postgres:5432/gamehouse
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
    GAMEHOUSE_NATS_URL: nats://gamehouse:${NATS_PASSWORD:-}@nats:4222
    GAMEHOUSE_ADMIN_TOKEN: ${GAMEHOUSE_ADMIN_TOKEN:-}
    GAMEHOUSE_TRUSTED_PROXIES: 172.29.87.10/32 # nginx, and nothing else
  depends_on:
    postgres: {condition: service_healthy}
    nats: {condition: service_healthy}

services:
  house:
    <<: *server
    profiles: [""] # only when no profile is named
    ports: ["${HOUSE_PORT:-8000}:8000"]
    volumes: ["house:/data"]

  nginx:
    profiles: [cluster]
    image: nginx:1.28-alpine
    restart: unless-stopped
    ports: ["${CLUSTER_PORT:-8080}:8080"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    networks:
      default:
      cluster: {ipv4_address: 172.29.87.10}
    depends_on:
      node-1: {condition: service_healthy}
      node-2: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/readyz"]
      interval: 5s

  # nginx looks a name up only as it starts, so a node must keep its address when it is replaced.
  node-1:
    <<: *node
    networks:
      cluster: {ipv4_address: 172.29.87.11}

  node-2:
    <<: *node
    networks:
      cluster: {ipv4_address: 172.29.87.12}

  postgres:
    profiles: [cluster]
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: gamehouse
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-} # the image refuses to make a database without one
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [cluster]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, gamehouse]
      interval: 5s
      start_period: 60s

  nats:
    profiles: [cluster]
    image: nats:2.11-alpine
    restart: unless-stopped
    user: nobody
    command:
      - sh
      - -c
      - >-
        : "$${NATS_PASSWORD:?set it in .env}";
        exec nats-server --addr 0.0.0.0 --port 4222 --http_port 8222 --user gamehouse --pass "$$NATS_PASSWORD"
    environment:
      NATS_PASSWORD: ${NATS_PASSWORD:-}
    networks: [cluster]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
      interval: 5s

networks:
  cluster:
    internal: true
    ipam:
      config:
        - subnet: 172.29.87.0/24
          ip_range: 172.29.87.128/25 # for those with no address of their own

volumes:
  house:
  postgres:
