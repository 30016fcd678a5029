# What a command inside the local cluster sees.
# shellcheck shell=bash

# The state folder appears here, so that the configuration files beside this one need no templating.
export LOADJOB_CLUSTER=/run/loadjob-cluster
# Pods reach PostgreSQL, the S3 server and anything that a test serves at this address.
export NODE_IP=10.200.0.1

export LC_ALL=C.UTF-8
export PATH=$TOOLS/bin:$PATH
export KUBECONFIG=$LOADJOB_CLUSTER/kubeconfig KUBECACHEDIR=$LOADJOB_CLUSTER/kube-cache
export CONTAINERD_ADDRESS=$LOADJOB_CLUSTER/containerd.sock CONTAINERD_NAMESPACE=k8s.io
# Kubernetes is written in Go, and with the default would spend much of a small machine on collecting garbage.
export GOGC=400 GOMEMLIMIT=3GiB
export PGHOST=127.0.0.1 PGPORT=5432 PGUSER=postgres PGDATABASE=postgres
export MINIO_ROOT_USER=local-access-key MINIO_ROOT_PASSWORD=local-secret-key
export NO_PROXY=localhost,127.0.0.1,$NODE_IP no_proxy=localhost,127.0.0.1,$NODE_IP
