#!/bin/sh
# The own Firefox of tests. Every name is loopback. The second argument is the profile.
cat >>"$2/user.js" <<'PREFS'
user_pref("network.dns.forceResolve", "127.0.0.1");
user_pref("network.proxy.type", 0);
PREFS
exec firefox-esr "$@"
