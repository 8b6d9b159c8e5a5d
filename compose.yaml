# docker compose up --detach --build
# Settings go in palestra.env, beside this file: see docs/operators/settings.md.
services:
  palestra:
    build:
      context: .
      dockerfile: Containerfile
    restart: unless-stopped
    init: true
    user: "10001:10001"
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    tmpfs: [/tmp]
    volumes: ["data:/data"]
    ports: ["127.0.0.1:8000:8000"]
    env_file:
      - path: palestra.env
        required: false
    environment:
      # A proxy on the host arrives from the container's gateway. Name it exactly if the port is published further.
      PALESTRA_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    healthcheck:
      test: ["CMD", "python3", "-m", "palestra.hosting.ping"]
      interval: 30s
      timeout: 10s
      start_period: 120s

volumes:
  data:
