package cdp

import (
	"context"
	"regexp"
	"strings"

	"example.com/web-bridge/internal/browser/driver"
)

const (
	phoneDensity     = 3
	phoneTouchPoints = 5
)

var chromeVersion = regexp.MustCompile(`Chrome/(\d+)`)

func (t *tab) Emulate(ctx context.Context, device driver.Device) error {
	metrics := object{"width": device.Width, "height": device.Height, "deviceScaleFactor": 0, "mobile": device.Mobile}
	agent := object{"userAgent": ""}
	if device.Mobile {
		metrics["deviceScaleFactor"], metrics["screenWidth"], metrics["screenHeight"] = phoneDensity, device.Width, device.Height
		agent = phoneAgent(t.browser.userAgent)
	}
	t.metricsMu.Lock()
	defer t.metricsMu.Unlock()
	return t.call(ctx,
		command{method: "Emulation.setTouchEmulationEnabled", params: object{"enabled": device.Mobile, "maxTouchPoints": phoneTouchPoints}},
		command{method: "Emulation.setDeviceMetricsOverride", params: metrics},
		command{method: "Emulation.setUserAgentOverride", params: agent},
		command{method: "Emulation.setEmulatedMedia", params: object{"features": []object{{"name": "prefers-color-scheme", "value": device.ColorScheme}}}},
	)
}

// phoneAgent is how the same version of Chrome presents itself on Android, in its user agent and its client hints.
func phoneAgent(desktopAgent string) object {
	version := strings.TrimPrefix(chromeVersion.FindString(desktopAgent), "Chrome/")
	return object{
		"userAgent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/" + version + ".0.0.0 Mobile Safari/537.36",
		"platform":  "Linux armv81",
		"userAgentMetadata": object{
			"brands": []object{{"brand": "Chromium", "version": version}},
			"mobile": true, "platform": "Android", "platformVersion": "10.0.0", "architecture": "", "model": "K",
		},
	}
}
