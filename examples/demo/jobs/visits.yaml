# Follows a folder: it loads what is there, and then each file that arrives.
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: visits
spec:
  source:
    volume: {claimName: drop, path: "visits/*.jsonl"}
  target: {secretName: database, table: visits}
  follow: {latency: 2s}
  sessions: {max: 1}
