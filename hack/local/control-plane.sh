# etcd, the API server and the controllers. Part of init.
# shellcheck shell=bash

API_SERVICE_IP=10.96.0.1

create_credentials() (
  umask 077
  local key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 365)
  openssl req -x509 "${key[@]}" -subj /CN=loadjob-cluster -keyout server.key -out server.crt \
    -addext "subjectAltName=IP:127.0.0.1,IP:$NODE_IP,IP:$API_SERVICE_IP,DNS:kubernetes.default.svc" 2>/dev/null
  openssl genrsa -out service-accounts.key 2048 2>/dev/null
  openssl rand -hex 24 >admin.token
  echo "$(<admin.token),admin,admin,system:masters" >tokens.csv
  sed "s/ADMIN_TOKEN/$(<admin.token)/" config/kubeconfig.yaml >"$KUBECONFIG"
)

# Far quicker than kubectl where that is emulated.
api_get() {
  curl --fail --silent --cacert server.crt --oauth2-bearer "$(<admin.token)" "https://127.0.0.1:6443$1"
}

# Pods use one Service, the API server's, and this rule stands in for kube-proxy.
route_api_service() {
  ip address add "$API_SERVICE_IP/32" dev lo
  iptables -t nat -A PREROUTING -p tcp -d "$API_SERVICE_IP" --dport 443 -j REDIRECT --to-ports 6443
}

start_control_plane() {
  create_credentials
  route_api_service
  daemon etcd env ETCD_UNSUPPORTED_ARCH=arm64 etcd --data-dir etcd --unsafe-no-fsync
  # The two feature gates need a newer etcd than Debian's. With so few clients, queueing by priority only costs CPU.
  daemon api-server kube-apiserver \
    --etcd-servers http://127.0.0.1:2379 --feature-gates WatchList=false,SizeBasedListCostEstimate=false \
    --advertise-address "$NODE_IP" --service-cluster-ip-range 10.96.0.0/24 \
    --tls-cert-file server.crt --tls-private-key-file server.key \
    --token-auth-file tokens.csv --authorization-mode RBAC \
    --enable-admission-plugins OwnerReferencesPermissionEnforcement \
    --service-account-issuer https://kubernetes.default.svc \
    --service-account-key-file service-accounts.key --service-account-signing-key-file service-accounts.key \
    --kubelet-preferred-address-types InternalIP --enable-priority-and-fairness=false
  await api_get /readyz
  # Claims otherwise wait up to 15 s to be bound.
  daemon controllers kube-controller-manager --kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0 \
    --root-ca-file server.crt --service-account-private-key-file service-accounts.key \
    --pvclaimbinder-sync-period 2s --node-monitor-grace-period 5m
}

await_control_plane() {
  await api_get /api/v1/namespaces/default/serviceaccounts/default
}
