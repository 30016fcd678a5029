# The PostgreSQL and the S3 server that jobs load into and from. Part of init.
# shellcheck shell=bash

start_postgres() {
  local bin as_postgres=(setpriv --reuid postgres --regid postgres --init-groups)
  bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
  install -d -o postgres -m 700 postgres
  "${as_postgres[@]}" "$bin/initdb" --pgdata "$LOADJOB_CLUSTER/postgres" --encoding UTF8 --locale C.UTF-8 --auth trust --no-sync >/dev/null
  install -o postgres config/pg_hba.conf postgres/
  daemon postgres "${as_postgres[@]}" "$bin/postgres" -D "$LOADJOB_CLUSTER/postgres" \
    -c listen_addresses="127.0.0.1,$NODE_IP" -c unix_socket_directories= -c max_connections=200 \
    -c dynamic_shared_memory_type=mmap
}

start_s3() {
  daemon s3 env MINIO_UPDATE=off MINIO_BROWSER=off minio server --address "$NODE_IP:9000" --certs-dir s3-certs s3
}
