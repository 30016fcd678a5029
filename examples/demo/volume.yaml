# A folder of the local cluster's node.
apiVersion: v1
kind: PersistentVolume
metadata:
  name: demo-drop
spec:
  capacity: {storage: 1Gi}
  accessModes: [ReadOnlyMany]
  hostPath: {path: /run/loadjob-cluster/volumes/demo}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: drop
spec:
  accessModes: [ReadOnlyMany]
  resources:
    requests: {storage: 1Gi}
  volumeName: demo-drop
