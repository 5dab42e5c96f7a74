# Joins the shards into jobs/big, once harbor-shards is complete.
apiVersion: batch/v1
kind: Job
metadata: { name: harbor-merge }
spec:
  backoffLimit: 0
  template:
    spec:
      automountServiceAccountToken: false
      restartPolicy: Never
      containers:
        - name: merge
          image: registry.example.com/harbor-runner
          workingDir: /data
          command: [harbor, job, merge, jobs/big]
          volumeMounts:
            - { name: work, mountPath: /data }
      volumes:
        - name: work
          persistentVolumeClaim: { claimName: harbor-work }
