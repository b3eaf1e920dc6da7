package render

import (
	"fmt"
	"strings"

	"example.com/web-bridge/internal/wire"
)

// Mocks writes a line for each rule in force.
func Mocks(mocks wire.Mocks) string {
	if len(mocks.Rules) == 0 {
		return "No rules."
	}
	var lines []string
	for _, rule := range mocks.Rules {
		line := strings.TrimSpace(Inline(rule.Method)+" "+Quote(wire.Clip(rule.URL, 200))) + " → "
		switch {
		case rule.Abort:
			line += "network error"
		case rule.Status == 0:
			line += "the server's answer"
		default:
			line += fmt.Sprint(rule.Status)
		}
		if body := Inline(rule.Body); body != "" {
			if line += " " + Head(body, 60); Length(body) > 60 {
				line += "…"
			}
		}
		if rule.DelayMs > 0 {
			line += fmt.Sprintf(" after %dms", rule.DelayMs)
		}
		lines = append(lines, fmt.Sprintf("%s (matched %d)", line, rule.Hits))
	}
	if len(lines) > 1 {
		lines = append(lines, "(The first that matches applies.)")
	}
	if mocks.Fleeting {
		lines = append(lines, "(These end at the next page load: the tab's sessionStorage is full or forbidden.)")
	}
	return Fit(strings.Join(lines, "\n"), "Clear some rules to see the rest.")
}
