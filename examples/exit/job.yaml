# For: create table payments (id int primary key, card text)
# Without a cluster: loadjob run job.yaml --exits target
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: payments
spec:
  source:
    configMap: {name: payments, key: payments.csv}
  target:
    secretName: database
    table: payments
  exits:
    - name: mask-card
      config: {field: card}
  errorLimit: 10
  pod:
    # The chart's loader.allowedImages must list it.
    image: localhost/example-exit:1
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: payments
data:
  payments.csv: |
    id,card
    1,5555 5555 5555 4444
    2,4111-1111-1111-1111
    3,cash
    4,
