files:
  /etc/hosts: "127.0.0.1 localhost\n"
facts:
  kubeconfig: {"*": {error: missing}}
  obstruction: {"*": ""}
  link: {"*": {error: no link}}
