package rig

import (
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
)

//go:embed firefox.prefs
var firefoxPrefs []byte

func (b *Browser) launchFirefox(url string) (*Process, error) {
	if err := os.WriteFile(filepath.Join(b.home, "user.js"), firefoxPrefs, 0o600); err != nil {
		return nil, err
	}
	cmd := exec.Command("firefox-esr", "--headless", "--no-remote", "--profile", b.home, url)
	return b.run(cmd, "MOZ_HEADLESS_WIDTH=1280", "MOZ_HEADLESS_HEIGHT=900", "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
}
