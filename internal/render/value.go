package render

import "example.com/web-bridge/internal/wire"

// Value words the result of evaluated code.
func Value(preview wire.Preview) string {
	if preview.Text == "" {
		return `""` // Editors drop or reject empty text.
	}
	return fitSized(Block(preview.Text), preview.Size, LongBudget, "Return a slice of it for the rest.")
}
