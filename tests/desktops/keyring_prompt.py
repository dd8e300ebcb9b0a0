"""Shows GNOME Shell's own keyring prompt, with the message that is given."""

import sys

import gi

gi.require_version("Gcr", "4")
from gi.repository import Gcr

prompt = Gcr.SystemPrompt.open(-1, None)
prompt.set_message(sys.argv[1])
prompt.password(None)
prompt.close()
