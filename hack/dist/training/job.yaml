apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: training
spec:
  source:
    volume: {claimName: files, path: "orders-*"}
  target:
    secretName: database
    table: orders
