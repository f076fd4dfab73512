# A template has put quotes around one of runc's options.
runtime 1 's/SystemdCgroup = true/SystemdCgroup = "true"/'
init_file; must_fail SystemdCgroup node 1
