- case: synchronised
- {case: loose, facts: {synchronised: false}, want: ["warn Clock: no time service"]}
- case: before the CA was made
  facts: {process: {now: "2001-01-01T00:00:00Z"}}
  files:
    /etc/kubernetes/pki/ca.crt: |
      -----BEGIN CERTIFICATE-----
      MIIBPjCB8aADAgECAhQ7/YsQP7YrkHan4oqW/T1851IURTAFBgMrZXAwFTETMBEG
      A1UEAwwKa3ViZXJuZXRlczAeFw0yNzAxMDIxMzU0NDZaFw0zNjEyMzAxMzU0NDZa
      MBUxEzARBgNVBAMMCmt1YmVybmV0ZXMwKjAFBgMrZXADIQA+xSESbEdYe+YkcKQA
      YvKFmThaKY1P6KvzAKixSjTkuaNTMFEwHQYDVR0OBBYEFOElJYsl0XbMlr1IYJ/w
      YQWkMpGTMB8GA1UdIwQYMBaAFOElJYsl0XbMlr1IYJ/wYQWkMpGTMA8GA1UdEwEB
      /wQFMAMBAf8wBQYDK2VwA0EAeyjFoUekwxXjjJKxNI9/+bvQBRCjnNc2ZQ8PqsDV
      SayES8ncgF1UmyULxVhBSzgrjQNj2U1r2lT61mc3wFSZAQ==
      -----END CERTIFICATE-----
  want: ["fail Clock: is valid only from"]
