# Amazon RDS, verified against the certificate bundle that AWS publishes:
#   kubectl create secret generic rds-ca --from-file=ca.crt=global-bundle.pem
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: prices
spec:
  source:
    volume: {claimName: drop, path: prices.csv}
  target:
    secretName: rds-shop
    caSecretName: rds-ca
    table: prices
  mode: Replace
---
# Shows the keys. Keep the real one out of Git, for example by copying it from Secrets Manager with External Secrets.
apiVersion: v1
kind: Secret
metadata:
  name: rds-shop
stringData:
  host: shop.abcdefghijkl.eu-west-1.rds.amazonaws.com
  port: "5432"
  dbname: shop
  username: loader
  password: change-me
