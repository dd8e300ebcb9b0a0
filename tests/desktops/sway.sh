export XDG_CURRENT_DESKTOP=sway WLR_BACKENDS=headless WLR_RENDERER=pixman
dbus-daemon --session --address="$DBUS_SESSION_BUS_ADDRESS" --fork
echo 'export -p >session.new && mv session.new session.env' >announce.sh
printf 'xwayland disable\nexec bash announce.sh\n' >sway.conf
sway --config sway.conf
