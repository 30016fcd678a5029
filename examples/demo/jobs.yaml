# Three jobs that each need two sessions, on a budget of four. They are throttled so that there is time to watch.
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: orders
spec:
  source:
    volume: {claimName: drop, path: "orders/*.csv.gz"}
  target: {secretName: database, table: orders}
  sessions: {min: 2, max: 2}
  rowsPerSecond: 30000
---
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: customers
spec:
  source:
    volume: {claimName: drop, path: customers.csv}
  target: {secretName: database, table: customers}
  mode: Upsert
  errorLimit: 5
  sessions: {min: 2, max: 2}
  rowsPerSecond: 10000
---
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: visits
spec:
  source:
    volume: {claimName: drop, path: visits.jsonl}
  target: {secretName: database, table: visits}
  sessions: {min: 2, max: 2}
  rowsPerSecond: 20000
