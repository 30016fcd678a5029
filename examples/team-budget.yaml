# A budget that only the analytics team's namespaces may use, and none of them all of it.
apiVersion: loadjob.dev/v1alpha1
kind: SessionBudget
metadata:
  name: analytics
spec:
  maxSessions: 12
  maxSessionsPerNamespace: 8
  maxJobs: 4
  namespaceSelector:
    matchLabels: {team: analytics}
  defaults: {sleep: 2m, tenacity: 8h}
---
apiVersion: loadjob.dev/v1alpha1
kind: LoadJob
metadata:
  name: clicks
spec:
  source:
    volume: {claimName: drop, path: "clicks/*.jsonl.zst"}
  target:
    secretName: database
    table: clicks
  budgetName: analytics
  sessions: {min: 2, max: 8}
