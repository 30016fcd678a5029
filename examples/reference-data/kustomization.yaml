# Reference data kept in Git: edit a CSV file, apply, and its table follows.
#   kubectl apply --server-side -k examples/reference-data
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
components:
  - ../kustomize
resources:
  - jobs.yaml
configMapGenerator:
  - name: currencies
    files: [currencies.csv]
  - name: countries
    files: [countries.csv]
