apiVersion: v2
name: loadjob-operator
description: Loads files into PostgreSQL from Kubernetes, exactly once and under a session budget.
type: application
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.30.0-0"
keywords: [postgresql, bulk-load, operator, gitops]
