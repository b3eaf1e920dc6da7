#!/bin/sh
# The own browser of tests. Every name under .test is loopback, and no other resolves.
exec chromium --disable-gpu --disable-dev-shm-usage --disable-quic --no-proxy-server \
  --host-resolver-rules='MAP *.test 127.0.0.1, MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1' "$@"
