# Loads what has arrived in a drop folder since last night. Files that were loaded before are not read again.
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: nightly-orders
spec:
  source:
    s3:
      url: s3://acme-drop/orders/*.csv.gz
      region: eu-west-1
  target:
    secretName: database
    table: sales.orders
  schedule: {cron: "30 2 * * *", timeZone: Europe/Paris}
  # Up to 100 bad records go to the table loadjob.rejects without stopping the load.
  errorLimit: 100
  # Fails, and so alerts, if no session is to be had by 05:30.
  tenacity: 3h
  pod:
    # The chart's loader.allowedServiceAccounts must list it. For access keys, use source.s3.secretName instead.
    serviceAccountName: loader-drop
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: loader-drop
  annotations:
    eks.amazonaws.com/role-arn: arn:aws:iam::111122223333:role/read-acme-drop
