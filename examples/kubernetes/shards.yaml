# One runner for each index. Each starts its own sandbox pods, and a runner that is restarted resumes its shard.
apiVersion: batch/v1
kind: Job
metadata: { name: harbor-shards }
spec:
  completionMode: Indexed
  # The number of shards, here and in the command.
  completions: 2
  parallelism: 2
  # A killed runner holds its shard for another minute, so the first restarts may fail.
  backoffLimitPerIndex: 6
  template:
    spec:
      serviceAccountName: harbor-runner
      restartPolicy: Never
      containers:
        - name: runner
          image: registry.example.com/harbor-runner
          workingDir: /data
          command:
            - /bin/sh
            - -c
            - exec harbor run -c job.yaml -e kubernetes --job-name big --shard "$((JOB_COMPLETION_INDEX + 1))/2"
          envFrom:
            - secretRef: { name: model-keys, optional: true }
          resources:
            requests: { cpu: "1", memory: 1Gi }
          volumeMounts:
            - { name: work, mountPath: /data }
      volumes:
        - name: work
          persistentVolumeClaim: { claimName: harbor-work }
