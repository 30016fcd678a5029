# The SessionBudget named "default", which jobs draw on unless they name another.
budget:
  # Set to false to manage that budget yourself.
  create: true
  # The most database sessions that its jobs hold at once.
  maxSessions: 8
  # maxJobs: 4
  # maxSessionsPerNamespace: 4
  # namespaceSelector: {matchLabels: {team: data}}
  # defaults: {sleep: 6m, tenacity: 4h}

# More SessionBudgets, by name, with the same fields. One for each database server is usual.
budgets: {}
#  warehouse:
#    maxSessions: 16

# The namespaces whose LoadJobs are run. Empty means all. Outside them, the operator has rights only on SessionBudgets
# and namespaces, cluster-wide, and on Leases in its own namespace.
watchNamespaces: []

image:
  # Where you published the two images, such as registry.example.com/data. The archives in dist/ say localhost.
  registry: localhost
  pullPolicy: IfNotPresent
  # Secrets in the release's namespace, for the operator. For loader pods see loader.pod.imagePullSecrets.
  pullSecrets: []
  #  - name: registry

operator:
  image:
    repository: loadjob-operator
    # Empty means the chart's appVersion.
    tag: ""
    # Such as sha256:...; it takes the place of the tag.
    digest: ""
  # One replica leads and the others stand by. Loads go on while none leads.
  replicas: 1
  # How long a standby waits before it takes over from a leader that has gone silent.
  leaseDuration: 15s
  # Applies when there is more than one replica.
  podDisruptionBudget:
    enabled: true
    maxUnavailable: 1
  resources:
    requests: {cpu: 50m, memory: 256Mi}
    limits: {memory: 384Mi}
  # On OpenShift, which assigns the user, set runAsUser and runAsGroup to null, here and for the loader.
  podSecurityContext:
    runAsNonRoot: true
    runAsUser: 65532
    runAsGroup: 65532
    seccompProfile: {type: RuntimeDefault}
  podLabels: {}
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  # Empty spreads the replicas over nodes where it can.
  affinity: {}
  priorityClassName: ""

loader:
  image:
    repository: loadjob-loader
    tag: ""
    digest: ""
  # Defaults for every loader pod, with the fields of a LoadJob's spec.pod: resources, nodeSelector, tolerations,
  # affinity, priorityClassName, labels, annotations, imagePullSecrets and serviceAccountName.
  pod:
    # A load can use a core for each session, so there is no CPU limit. The heap may grow to 59% of the memory limit.
    resources:
      requests: {cpu: 500m, memory: 256Mi}
      limits: {memory: 512Mi}
  # Added to what Pod Security "restricted" demands. supplementalGroups lets loaders read a volume's group's files.
  podSecurityContext:
    runAsUser: 65532
    runAsGroup: 65532
  # A pod that has not started after this long gives its sessions back.
  startTimeout: 5m
  # What a job may put in spec.pod.image and spec.pod.serviceAccountName; a final * matches any ending.
  # Empty forbids the field.
  allowedImages: []
  #  - registry.example.com/data/loadjob-exits:*
  allowedServiceAccounts: []
  #  - s3-reader

crds:
  # Set to false when something else manages the CRDs. They stay on uninstall, and every LoadJob with them.
  install: true

rbac:
  # Lets those with the built-in view role read LoadJobs, and those with edit or admin write them.
  aggregateToDefaultRoles: true

monitoring:
  # These two need the Prometheus Operator's CRDs. The labels are those that your Prometheus selects by.
  serviceMonitor:
    enabled: false
    interval: 30s
    labels: {}
  alerts:
    enabled: false
    labels: {}
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard:
    enabled: false
    labels: {grafana_dashboard: "1"}
