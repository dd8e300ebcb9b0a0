#!/bin/bash
# box.sh ROOT WORK DESKTOP: the first process of new mount, network, pid and IPC namespaces. It enters the Debian tree
# ROOT with WORK/shared as /scratch, and starts the desktop there. Nothing is written to the tree itself.
set -e
root=$1 work=$2
mount -t overlay overlay -o "lowerdir=$root,upperdir=$work/upper,workdir=$work/overlay" "$work/root"
cd "$work/root"
mount -t proc proc proc
mount -t sysfs -o ro sys sys
for folder in run tmp dev; do mount -t tmpfs -o mode=755 tmpfs $folder; done
for device in null zero full random urandom tty; do
  touch dev/$device
  mount --bind /dev/$device dev/$device
done
mkdir -p dev/{pts,shm} run/dbus tmp/.X11-unix scratch opt/tests
chmod 1777 dev/shm tmp tmp/.X11-unix
mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
ln -s pts/ptmx dev/ptmx
ln -s /proc/self/fd dev/fd
mount --bind "$work/shared" scratch
mount --bind -o ro "$(dirname "$0")" opt/tests
exec env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 chroot . /opt/tests/system.sh "$3"
