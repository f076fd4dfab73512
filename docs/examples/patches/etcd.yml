metadata:
  labels:
    team: platform
