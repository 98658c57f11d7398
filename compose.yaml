# TEACHD_API_KEYS=$(openssl rand -hex 24) docker compose up --scale worker=3
x-teachd: &teachd
  build: .
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  restart: unless-stopped
  depends_on:
    redis:
      condition: service_healthy

services:
  api:
    <<: *teachd
    ports: ["127.0.0.1:8000:8000"]
    environment:
      TEACHD_REDIS_URL: redis://redis:6379/0
      TEACHD_API_KEYS: ${TEACHD_API_KEYS:?set it to one or more keys of 16 characters or more}
      TEACHD_CORS_ORIGINS: ${TEACHD_CORS_ORIGINS:-}

  worker:
    <<: *teachd
    command: [worker]
    environment:
      TEACHD_REDIS_URL: redis://redis:6379/0
    # The image's check is the API's. Workers are seen through the API's /readyz.
    healthcheck:
      disable: true

  redis:
    image: redis:7.4-alpine
    command: [redis-server, --appendonly, "yes", --maxmemory, 1gb, --maxmemory-policy, volatile-lru]
    volumes: ["jobs:/data"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

volumes:
  jobs:
