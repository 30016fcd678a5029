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
---
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: training-sync
spec:
  mode: Sync
  source:
    volume: {claimName: files, path: current.csv}
  target:
    secretName: database
    table: current_orders
---
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: training-sql
spec:
  mode: Upsert
  source:
    volume: {claimName: files, path: current.csv}
  target:
    secretName: database
    table: orders
  where: quantity::integer > 20
  columns:
    - {name: price, expression: "price::numeric * 2"}
