# The chart on the local cluster, whose one node may have only two CPUs.
operator:
  replicas: 2
  leaseDuration: 6s
  resources:
    requests: {cpu: 10m}
loader:
  pod:
    resources:
      requests: {cpu: 10m}
  allowedImages: ["localhost/*"]
  allowedServiceAccounts: ["loader-*"]
