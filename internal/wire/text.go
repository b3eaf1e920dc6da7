package wire

import (
	"bytes"
	"encoding/json"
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

// JSONText returns what a JSON string holds, "" for null, and any other JSON as it is written.
func JSONText(data json.RawMessage) string {
	data = bytes.TrimSpace(data)
	var text string
	if len(data) > 0 && (data[0] == '"' || data[0] == 'n') && json.Unmarshal(data, &text) == nil {
		return text
	}
	return string(data)
}
