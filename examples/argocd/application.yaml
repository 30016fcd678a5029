# Each commit to a CSV file reaches its table. With health.lua, the application is Healthy once the data is in.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: reference-data
spec:
  project: default
  source:
    repoURL: https://git.example.com/shop.git
    targetRevision: main
    path: reference-data
  destination:
    server: https://kubernetes.default.svc
    namespace: shop
  syncPolicy:
    automated: {prune: true, selfHeal: true}
    # Client-side apply copies a ConfigMap into an annotation, which holds only 256 KiB.
    syncOptions: [ServerSideApply=true]
