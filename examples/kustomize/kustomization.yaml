# Lets kustomize follow a LoadJob's references, so that generated names and name prefixes work.
# Copy this folder, and list it under "components".
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
configurations:
  - name-references.yaml
