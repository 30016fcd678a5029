# An urgent load, of a file with one bad record.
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
  priority: 10
  sessions: {min: 2, max: 2}
  rowsPerSecond: 20000
