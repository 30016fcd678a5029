# Flux reads a LoadJob's conditions as they are. With "wait", this is Ready once the data is in, and others can depend on it.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: reference-data
spec:
  sourceRef: {kind: GitRepository, name: shop}
  path: ./reference-data
  targetNamespace: shop
  interval: 10m
  prune: true
  wait: true
  # Long enough for a wait for sessions and the load.
  timeout: 30m
  dependsOn:
    - name: schema-migrations
