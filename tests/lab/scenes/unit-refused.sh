# systemd does not start the kubelet: a drop-in adds a second ExecStart, or it needs a unit or a program that is not there.
init_file
printf '[Service]\nExecStart=/usr/local/bin/kubelet\n' | unit 1
must_fail 'second ExecStart' node 1
fresh 1
printf '[Unit]\nRequires=docker.service\n' | unit 1
must_fail docker.service node 1
fresh 1
on 1 'sed -i s,/usr/local/bin/kubelet,/usr/bin/kubelet, /etc/systemd/system/kubelet.service'
must_fail /usr/bin/kubelet node 1
