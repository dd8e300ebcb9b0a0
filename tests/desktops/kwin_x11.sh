# Without a graphics card KWin draws with OpenGL only as an X11 window manager.
export DISPLAY=:90 XDG_CURRENT_DESKTOP=KDE XDG_SESSION_TYPE=x11 XDG_MENU_PREFIX=plasma- KWIN_COMPOSE=O2
Xvfb :90 -screen 0 1280x800x24 -nolisten tcp -noreset &
dbus-daemon --session --address="$DBUS_SESSION_BUS_ADDRESS" --fork
until xdotool mousemove 640 400; do sleep 0.2; done
kwin_x11 &
gdbus wait --session -t 120 org.kde.KWin.ScreenShot2
export -p >session.new && mv session.new session.env
wait
