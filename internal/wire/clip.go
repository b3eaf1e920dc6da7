package wire

import (
	"fmt"
	"unicode/utf8"
)

// Clip shortens text to limit characters, the unit of the limits on text here, and says how long it was.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	length := utf8.RuneCountInString(text)
	if length <= limit {
		return text
	}
	return fmt.Sprintf("%.*s… (%d characters)", max(limit, 0), text, length)
}
