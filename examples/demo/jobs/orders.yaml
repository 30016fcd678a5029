# A long load. It takes up to four sessions while they are free, and keeps two. The rate leaves time to watch.
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: orders
spec:
  source:
    volume: {claimName: drop, path: "orders/*.csv.gz"}
  target: {secretName: database, table: orders}
  sessions: {min: 2, max: 4}
  rowsPerSecond: 20000
