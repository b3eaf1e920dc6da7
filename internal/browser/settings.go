package browser

import (
	"cmp"
	"context"
	"fmt"

	"example.com/web-bridge/internal/browser/driver"
	"example.com/web-bridge/internal/pages"
)

// The viewport in CSS pixels.
const (
	desktopWidth, desktopHeight = 1280, 720
	phoneWidth, phoneHeight     = 390, 844
	minSide, maxSide            = 100, 8_000
)

func checkSettings(settings pages.TabSettings) error {
	for _, side := range []int{settings.Width, settings.Height} {
		if side != 0 && (side < minSide || side > maxSide) {
			return fmt.Errorf("width and height must be from %d to %d", minSide, maxSide)
		}
	}
	return nil
}

// applySettings returns a device with some settings changed. Becoming a phone, or no longer being one, resets the size.
func applySettings(device driver.Device, settings pages.TabSettings) driver.Device {
	if settings.Mobile != nil && *settings.Mobile != device.Mobile {
		device.Mobile, device.Width, device.Height = *settings.Mobile, 0, 0
	}
	width, height := desktopWidth, desktopHeight
	if device.Mobile {
		width, height = phoneWidth, phoneHeight
	}
	device.Width = cmp.Or(settings.Width, device.Width, width)
	device.Height = cmp.Or(settings.Height, device.Height, height)
	device.ColorScheme = cmp.Or(settings.ColorScheme, device.ColorScheme)
	return device
}

func (t *tab) emulate(ctx context.Context, settings pages.TabSettings) error {
	t.mu.Lock()
	t.device = applySettings(t.device, settings)
	device := t.device
	t.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, commandTimeout)
	defer cancel()
	return t.driver.Emulate(ctx, device)
}

func (t *tab) describe() pages.Tab {
	t.mu.Lock()
	defer t.mu.Unlock()
	device := t.device
	return pages.Tab{PageID: t.id, Settings: pages.TabSettings{Width: device.Width, Height: device.Height, Mobile: &device.Mobile, ColorScheme: device.ColorScheme}}
}

func (b *Browser) change(ctx context.Context, pageID string, settings pages.TabSettings) (pages.Tab, error) {
	t, err := b.tabOf(pageID)
	if err == nil {
		err = checkSettings(settings)
	}
	if err != nil {
		return pages.Tab{}, err
	}
	err = t.emulate(ctx, settings)
	return t.describe(), err
}
