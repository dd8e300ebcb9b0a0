# A headless GNOME Shell. A nested one would not do: it calls its own stage active whichever window is in front.
# Unsafe mode lets the tests see the screen and the shell's state. daybook uses none of what it allows.
export XDG_CURRENT_DESKTOP=GNOME
WAYLAND_DISPLAY=wayland-0 dbus-daemon --session --address="$DBUS_SESSION_BUS_ADDRESS" --fork
gsettings set org.gnome.desktop.interface enable-animations false
gsettings set org.gnome.desktop.interface enable-hot-corners false
gsettings set org.gnome.shell welcome-dialog-last-shown-version 999
gsettings set org.gnome.shell enabled-extensions "['ubuntu-appindicators@ubuntu.com']"

# Ending the shell stands for logging out and in again.
while :; do
  env -u DISPLAY -u WAYLAND_DISPLAY gnome-shell --headless --virtual-monitor 1280x800 --wayland \
    --wayland-display wayland-0 --unsafe-mode >shell.log 2>&1 &
  until grep -q "GNOME Shell started" shell.log; do sleep 0.2; done
  export WAYLAND_DISPLAY=wayland-0
  export DISPLAY=$(grep -oP 'public X11 display \K:\d+' shell.log)
  export XAUTHORITY=$(ls -t "$XDG_RUNTIME_DIR"/.mutter-Xwaylandauth.* | head -1)
  dbus-update-activation-environment WAYLAND_DISPLAY DISPLAY XAUTHORITY
  export -p >session.new && mv session.new session.env
  wait
  rm shell.log
done
