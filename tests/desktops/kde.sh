# KWin as a Wayland compositor in a window of Xvfb, through which it gets its input, and Plasma inside it.
if [ "$1" = inside ]; then
  dbus-update-activation-environment WAYLAND_DISPLAY DISPLAY
  kded6 &
  /usr/lib/*/libexec/kactivitymanagerd &
  plasmashell &
  gdbus wait --session -t 120 org.kde.plasmashell
  export -p >session.new && mv session.new session.env
  wait
  exit
fi
export XDG_CURRENT_DESKTOP=KDE KDE_FULL_SESSION=true KDE_SESSION_VERSION=6 XDG_MENU_PREFIX=plasma-
Xvfb :90 -screen 0 1280x800x24 -nolisten tcp -noreset &
WAYLAND_DISPLAY=wayland-0 dbus-daemon --session --address="$DBUS_SESSION_BUS_ADDRESS" --fork
until DISPLAY=:90 xdotool mousemove 640 400; do sleep 0.2; done
DISPLAY=:90 kwin_wayland --x11-display :90 --width 1280 --height 800 --xwayland --socket wayland-0 "bash $0 inside"
