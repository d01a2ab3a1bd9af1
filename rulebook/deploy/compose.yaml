services:
  site:
    build: .
    environment:
      RULEBOOK_HOSTS: https://rules.example.org
    init: true
    restart: unless-stopped
    # It believes what Caddy says of a visitor, so it publishes no port.
    networks: [inside]
    volumes: ["data:/srv/data"]

  caddy:
    image: caddy:2
    environment:
      RULEBOOK_UPSTREAM: site:8000
    restart: unless-stopped
    networks: [default, inside]
    # IPv4 only: Docker may relay IPv6 from one address, and all would then share its limits.
    ports: ["0.0.0.0:80:80", "0.0.0.0:443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  inside:
    internal: true

volumes:
  data:
    name: rulebook-data  # Whatever this folder is called.
  certificates:
