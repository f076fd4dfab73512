spec:
  containers:
    - name: apiserver
      resources:
        requests:
          memory: 1Gi
