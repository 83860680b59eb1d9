# Two daemons with one store, behind nginx:
#   SCROLLD_TOKEN=... docker compose -f server/deploy/compose.yaml up --build
# Without the token it renders and serves links, and stores nothing.
name: scrolld

x-daemon: &daemon
  build: ../..
  environment:
    SCROLLD_TOKEN: ${SCROLLD_TOKEN:-}
    # The daemons publish no port, so only nginx reaches them from this network.
    SCROLLD_PROXIES: 172.29.80.128/25
    # A container sees all of the machine's processors, and each would add a worker's memory.
    SCROLLD_THREADS: "2"
  # Over the bound that docs/deployment.md works out from the settings.
  mem_limit: 3g
  volumes:
    - store:/data
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 35s
  restart: unless-stopped

services:
  scrolld-1: *daemon
  scrolld-2: *daemon
  nginx:
    image: nginx:stable-alpine
    ports:
      - ${SCROLLD_PUBLISH:-127.0.0.1:8080}:8080
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
    # nginx looks the daemons' names up once, when it starts.
    depends_on:
      scrolld-1: {condition: service_healthy, restart: true}
      scrolld-2: {condition: service_healthy, restart: true}
    restart: unless-stopped

volumes:
  store:

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.80.0/24
          ip_range: 172.29.80.128/25
          gateway: 172.29.80.1
