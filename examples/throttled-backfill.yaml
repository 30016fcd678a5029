# Fills in history beside live traffic. Change the rate, or set suspend, at any time: the job keeps its place.
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: events-backfill
spec:
  source:
    volume: {claimName: archive, path: "events/*.parquet"}
  target:
    secretName: database
    table: events
  mode: Upsert
  sessions: {max: 2}
  rowsPerSecond: 20000
  # The role needs pg_read_all_stats to see the lag.
  maxReplicationLag: 10s
  # Every other job that waits goes first.
  priority: -10
  tenacity: 24h
