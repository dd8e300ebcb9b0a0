/**
 * The parts of a desktop that show what belongs to other apps: their windows' titles, their notifications, recent files
 * and what was copied. Any of that may be private, so none of these is ever read.
 */

import { anyOf } from "./names.ts";

export const SHELLS = "desktop shells, panels, launchers, switchers, clipboard managers and notifications";

const LINUX = String.raw`
  gnome~shell org\.gnome\.shell(?:\.(?:notifications|screencast))? mutter gnome~(?:panel|flashback\w*) ding
  com\.rastersoft\.ding com\.desktop\.ding plasma~?shell plasma~desktop plasmawindowed kwin(?:~(?:wayland|x11))? krunner
  ksmserver.* latte~dock lattedock cinnamon (?:budgie|mate|lxqt|ukui|xfce4|vala|dde|cosmic)~panel lxpanelx? wf~panel(?:~pi)?
  budgie~(?:daemon|wm|run~dialog) xfdesktop xfwm4 xfdashboard wrapper~2\.0 xfce4~appfinder xfrun4 lxqt~runner marco
  metacity compiz unity~panel~service gala wingpanel dde~(?:shell|dock|launcher|launchpad|osd|grand~search) ukui~menu
  cosmic~(?:launcher|workspaces|app~library|app~list|applet.*|osd|comp) phosh enlightenment mintmenu mate~menu brisk~menu
  (?:way|poly|lemon|yam|iron|sfw|sway|i3|xmo)bar tint2 fbpanel plank docky cairo~dock dockx eww ags astal hyprpanel
  quickshell nwg~(?:panel|dock.*|drawer|menu|clipman)
  [rwt]ofi fuzzel (?:d|be|w)menu(?:~run)? ulauncher albert synapse kupfer gnome~do gmrun anyrun walker sherlock onagre
  sirula vicinae cerebro alttab skippy~xd hypr(?:switch|shell) swayr
  klipper copyq gpaste.* (?:xfce4~(?:popup~)?)?clipman clipit parcellite diodon qlipper glipper clipcat.* clipse cliphist
  greenclip clipmenu\w* clipgui keepboard dde~clipboard ukui~clipboard
  dunst mako fnott swaync(?:~client)? swaynotificationcenter wired notify~osd xfce4~notifyd(?:~config)?
  (?:mate~|ukui~)?notification~daemon lxqt~notificationd deadd~notification~center cosmic~notifications
`;

/** File Explorer is not here: its program is the shell too, and only the class of a window tells which. */
const WINDOWS = String.raw`
  (?:startmenu|shell)experiencehost shellhost search(?:host|app|ui) cortana textinputhost windowsinternal\.composableshell.*
  dwm sihost widgets widgetboard startmenu classicstartmenu start1[01] startallback\w* startisback\w* cairodesktop
  retrobar yasb zebar seelen~ui powertoys\.(?:powerlauncher|advancedpaste) microsoft\.cmdpal\.ui flow~launcher wox
  keypirinha(?:~x64)? listary ueli launchy fluent~search utools switcheroo alt~tab~ter\w* alttabterminator ditto
  clipboardfusion clipclip clipdiary clipangel clipboardmaster arsclip pastebar ecopaste
`;

const MACOS = String.raw`
  com\.apple\.(?:dock.*|spotlight|systemuiserver|controlcenter|windowmanager|exposelauncher|launchpad\.launcher|siri)
  com\.apple\.(?:notificationcenterui|usernotificationcenter|apps\.launcher) dock spotlight launchpad mission~control
  notification~center com\.raycast\.macos raycast com\.runningwithcrayons\.alfred(?:-\d+)? alfred
  at\.obdev\.launchbar launchbar com\.blacktree\.quicksilver quicksilver com\.lwouis\.alt-tab-macos
  com\.contextsformac\.contexts com\.manytricks\.witch\w* com\.ethanbills\.dockdoor ca\.brawer\.ubar ubar sketchybar
  com\.surteesstudios\.bartender org\.p0deje\.maccy maccy com\.wiheads\.paste.* paste com\.tapbots\.pastebot.* pastebot
  com\.clipy-app\.clipy clipy com\.fiplab\.(?:copyclip|clipboard)\w* copyclip~?2? com\.generalarcade\.flycut flycut
  net\.sf\.jumpcut jumpcut com\.sindresorhus\.pasteboard-viewer
`;

/** A pattern for the whole name of a shell, which may come after the domain of its makers, as in org.kde.krunner. */
export const SHELL_NAMES = String.raw`(?:(?:org|com|io|net|dev)\.(?:[\w-]+\.){0,2})?` +
  anyOf(String.raw`${LINUX} ${WINDOWS} ${MACOS} .*clipboard~(?:manager|history|indicator)`);
