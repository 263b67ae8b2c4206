# docs/reference/server.md says how to fill .env. Only Caddy is reachable from outside.
name: regulars

x-regulars: &regulars
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgresql://regulars:${POSTGRES_PASSWORD:?set it in .env}@postgres/regulars
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis
    PUBLIC_URL: https://${DOMAIN:?set it in .env}
    REGULARS_ADMIN_TOKEN: ${REGULARS_ADMIN_TOKEN:-}
    REGULARS_METRICS_TOKEN: ${REGULARS_METRICS_TOKEN:-}
    REGULARS_SECRET_KEY: ${REGULARS_SECRET_KEY:-}
    REGULARS_BACKUPS: /data/backups
    REGULARS_BACKUPS_KEPT: ${REGULARS_BACKUPS_KEPT:-}
    SMTP_URL: ${SMTP_URL:-}
    MAIL_FROM: ${MAIL_FROM:-}
    LOG_LEVEL: ${LOG_LEVEL:-}
    TRUST_PROXY: uniquelocal
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
  logging: &logging
    driver: local

services:
  # Both use the image's health check, which asks /healthz on port 3000.
  app:
    <<: *regulars
    command: [serve, --host, 0.0.0.0, --no-workers]

  worker:
    <<: *regulars
    command: [worker, --host, 0.0.0.0, --port, "3000"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: regulars
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image's first start runs a passing server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, regulars]
      interval: 5s
      retries: 12
    logging: *logging

  redis:
    image: redis:8
    restart: unless-stopped
    command:
      [
        redis-server,
        --appendonly,
        "yes",
        --maxmemory-policy,
        noeviction,
        --requirepass,
        "${REDIS_PASSWORD:?set it in .env}",
      ]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 12
    logging: *logging

  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:?set it in .env}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    depends_on:
      app:
        condition: service_healthy
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 15s
    logging: *logging

volumes:
  data:
  postgres:
  redis:
  caddy:
