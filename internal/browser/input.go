package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"example.com/web-bridge/internal/wire"
)

// askInput dispatches the events of a step, which client/src/input/trusted has prepared and will read back.
func askInput(ctx context.Context, s *socket, args json.RawMessage) (string, error) {
	var events []wire.DeviceEvent
	if err := json.Unmarshal(args, &events); err != nil {
		return "", err
	}
	if s.isFrame {
		if err := s.tab.frames.PlaceInput(ctx, s.frame, events); err != nil {
			return "", err
		}
	}
	b := s.tab.browser
	b.mu.Lock()
	b.lastInput.tab, b.lastInput.at = s.tab, time.Now()
	b.mu.Unlock()
	if err := s.tab.driver.Input(ctx, events); err != nil {
		return "", fmt.Errorf("the browser did not confirm the input: %w", err)
	}
	return "0", nil
}
