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
---
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: training-packed
spec:
  source:
    volume: {claimName: files, path: mainframe.dat}
  target:
    secretName: database
    table: orders
  format:
    type: Fixed
    encoding: ISO-8859-1
    recordLength: 60
    fields:
      - {name: id, start: 1, length: 8, type: Binary}
      - {name: price, start: 9, length: 4, type: Packed, scale: 2}
      - {name: code, start: 13, length: 12}
      - {name: token, start: 25, length: 36}
