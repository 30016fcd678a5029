apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
address: 10.200.0.1
containerRuntimeEndpoint: unix:///run/loadjob-cluster/containerd.sock
podLogsDir: /run/loadjob-cluster/logs/pods
resolvConf: ""
# Nothing outside the cluster's network namespace can reach the kubelet.
authentication:
  anonymous: {enabled: true}
  webhook: {enabled: false}
authorization: {mode: AlwaysAllow}
# The node is a guest on this machine: it manages neither its memory nor its disk.
cgroupsPerQOS: false
enforceNodeAllocatable: []
failSwapOn: false
oomScoreAdj: 0
evictionHard: {memory.available: 100Mi}
imageGCHighThresholdPercent: 100
