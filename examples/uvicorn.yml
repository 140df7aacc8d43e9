# yaml-language-server: $schema=../watch.schema.json
#
# Some of uvicorn's defaults, as they were at 0.30.0. scripts/replay.mjs plays its later releases to this watch.
repo: Kludex/uvicorn
release: 0.30.0
branch: main
docs:
  from: git:{version}:docs
notify: [verdict, value, evidence-lost, wording]
claims:
  host:
    value: 127.0.0.1
    evidence:
      - { page: settings.md, match: "Bind socket to this host.*Default: '(.+?)'" }
      - { file: &config uvicorn/config.py, symbol: Config.host }
  port:
    value: 8000
    evidence:
      - { page: settings.md, match: 'socket with this port.*Default: (\d+)' }
      - { file: *config, symbol: Config.port }
  backlog:
    value: 2048
    evidence:
      - { page: settings.md, match: '--backlog.*Default: (\d+)' }
      - { file: *config, symbol: Config.backlog }
  keep-alive:
    value: 5
    evidence:
      - { page: settings.md, match: '--timeout-keep-alive.*Default: (\d+)' }
      - { file: *config, symbol: Config.timeout_keep_alive }
  ping-interval:
    value: 20
    evidence:
      - { page: settings.md, match: '--ws-ping-interval.*Default: (\d+\.\d+)' }
      - { file: *config, symbol: Config.ws_ping_interval }
  ping-timeout: { value: 20, evidence: [{ file: *config, symbol: Config.ws_ping_timeout }] }
  ws-max-size: { value: 16777216, evidence: [{ file: *config, symbol: Config.ws_max_size }] }
  ws-max-queue: { value: 32, evidence: [{ file: *config, symbol: Config.ws_max_queue }] }
  proxy-headers: { value: true, evidence: [{ file: *config, symbol: Config.proxy_headers }] }
  ssl-ciphers:
    value: TLSv1
    evidence: [{ file: *config, match: 'ssl_ciphers: str = "(.+)"' }]
  startup-failure:
    says: A server that fails to start exits with status 3.
    value: 3
    evidence: [{ file: uvicorn/main.py, symbol: STARTUP_FAILURE }]
  high-water-limit:
    value: 65536
    evidence: [{ file: uvicorn/protocols/http/flow_control.py, symbol: HIGH_WATER_LIMIT }]
