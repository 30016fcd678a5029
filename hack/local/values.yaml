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
  sidecars:
    # Passes connections on to PostgreSQL, as a cloud's database proxy does.
    relay:
      image: localhost/busybox:local
      command: [/busybox, sh, -c, 'trap exit TERM; /busybox nc -ll -p 6432 -e /busybox nc 10.200.0.1 5432 & wait']
      startupProbe: {tcpSocket: {port: 6432}, periodSeconds: 1, failureThreshold: 60}
    broken:
      image: localhost/busybox:local
      command: [/busybox, sh, -c, 'echo no such instance; exit 3']
      startupProbe: {tcpSocket: {port: 6432}, periodSeconds: 1, failureThreshold: 60}
  # LoaderNetworkIT runs this proxy. All other tests' servers are on the node, and are reached directly.
  proxy:
    url: http://10.200.0.1:3128
    noProxy: [10.200.0.0/24]
  env:
    - {name: UNEXPANDED, value: "$$(LOADJOB_POD_NAME) $(LOADJOB_POD_NAME)"}
