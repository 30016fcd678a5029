apiVersion: v1
kind: Config
current-context: loadjob
contexts:
  - name: loadjob
    context: {cluster: loadjob, user: admin, namespace: default}
clusters:
  - name: loadjob
    cluster:
      server: https://127.0.0.1:6443
      certificate-authority: /run/loadjob-cluster/server.crt
users:
  - name: admin
    user: {token: "ADMIN_TOKEN"}
