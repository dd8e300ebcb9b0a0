#!/bin/bash
# system.sh DESKTOP, as root in the tree: a system bus, mocks of logind and GDM, a new user, and then that user's session.
ip link set lo up
useradd --uid 1000 --create-home --home-dir /scratch/home --shell /bin/bash user
echo user:letmein-77 | chpasswd
install -d -m 700 -o user /run/user/1000
dbus-uuidgen --ensure=/etc/machine-id
cat >/run/system.conf <<END
<busconfig><type>system</type><listen>unix:path=/run/dbus/system_bus_socket</listen><auth>EXTERNAL</auth>
<policy context="default"><allow user="*"/><allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
</busconfig>
END
dbus-daemon --config-file=/run/system.conf --fork

python3 -m dbusmock --system -t logind &
gdbus wait --system -t 60 org.freedesktop.login1
for session in c1 auto; do
  gdbus call --system -d org.freedesktop.login1 -o /org/freedesktop/login1 \
    -m org.freedesktop.DBus.Mock.AddSession $session seat0 1000 user true
done

# GNOME Shell has a lock screen only if it finds logind's folder and GDM's version.
gdm=org.gnome.DisplayManager
mkdir -p /run/systemd/seats
python3 -m dbusmock --system $gdm /org/gnome/DisplayManager/Manager $gdm.Manager &
gdbus wait --system -t 60 $gdm
gdbus call --system -d $gdm -o /org/gnome/DisplayManager/Manager \
  -m org.freedesktop.DBus.Mock.AddProperty $gdm.Manager Version '<"48.0">'

cd /scratch/home
setpriv --reuid user --regid user --init-groups env HOME=/scratch/home USER=user LOGNAME=user SHELL=/bin/bash \
  PATH=/scratch/daybook/bin:/usr/bin XDG_RUNTIME_DIR=/run/user/1000 XDG_SESSION_ID=c1 XDG_SESSION_TYPE=wayland \
  DBUS_SESSION_BUS_ADDRESS=unix:path=/run/user/1000/bus LIBGL_ALWAYS_SOFTWARE=1 GSK_RENDERER=cairo LP_NUM_THREADS=1 \
  bash "/opt/tests/$1.sh" &
# As the first process, this one collects those whose parent has gone.
while :; do
  sleep 1000 &
  wait
done
