# A PostgreSQL for a lab to share. See docs/how-to/server.md.
#   POSTGRES_PASSWORD=... docker compose up -d --wait
name: thematicfit

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    environment:
      POSTGRES_USER: thematicfit
      POSTGRES_DB: thematicfit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password and set POSTGRES_PASSWORD to it}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C --lc-ctype=C.UTF-8
      # Keep freed memory for the next call, as the embedded server does.
      MALLOC_TRIM_THRESHOLD_: "33554432"
      MALLOC_MMAP_THRESHOLD_: "16777216"
    ports:
      # Docker's published ports bypass the host's firewall, so this one stays on loopback.
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    volumes:
      # From version 18 the image keeps its data in a versioned folder below this one.
      - data:/var/lib/postgresql
    # Sized for a machine with 8 GB or more.
    # The login shares its name with our schema; the search path keeps its own tables out of it.
    command: >-
      postgres
      -c shared_buffers=2GB
      -c effective_cache_size=6GB
      -c work_mem=64MB
      -c maintenance_work_mem=512MB
      -c max_wal_size=8GB
      -c wal_buffers=64MB
      -c checkpoint_timeout=15min
      -c random_page_cost=1.1
      -c jit=off
      -c client_connection_check_interval=500
      -c search_path=public
    # Parallel queries need more than Docker's 64 MB.
    shm_size: 1gb
    # Time to write a large load out, instead of being killed after 10 seconds.
    stop_grace_period: 2m
    healthcheck:
      # Over TCP: while the image sets up its data, a passing server answers on the socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, thematicfit, -d, thematicfit]
      interval: 5s
      timeout: 5s
      retries: 5
      start_period: 1m

volumes:
  data:
