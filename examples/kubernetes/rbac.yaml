# All that Harbor needs of a cluster. Apply it to a namespace that holds nothing else:
#   kubectl create namespace harbor && kubectl apply -n harbor -f rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata: { name: harbor-runner }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: harbor-runner }
rules:
  - { apiGroups: [""], resources: [pods], verbs: [create, get, list, watch, delete] }
  - { apiGroups: [""], resources: [pods/exec], verbs: [get, create] }
  - { apiGroups: [""], resources: [pods/log], verbs: [get] }
  # Used only where pods may not have NET_ADMIN, as is the policy below.
  - { apiGroups: [networking.k8s.io], resources: [networkpolicies], verbs: [list] }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: harbor-runner }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: harbor-runner }
subjects:
  - { kind: ServiceAccount, name: harbor-runner }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: harbor-closed }
spec:
  podSelector:
    matchLabels: { harbor/network: closed }
  policyTypes: [Ingress, Egress]
