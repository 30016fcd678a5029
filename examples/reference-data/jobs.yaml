apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: currencies
spec:
  source:
    configMap: {name: currencies, key: currencies.csv}
  target:
    secretName: database
    table: currencies
  # Inserts, updates and deletes in one transaction, and leaves the rows that foreign keys point to in place.
  mode: Sync
---
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: countries
spec:
  source:
    configMap: {name: countries, key: countries.csv}
  target:
    secretName: database
    table: countries
  mode: Sync
  # A new currency must be there before a country uses it. To remove one, move its countries in an earlier commit.
  dependsOn:
    - name: currencies
