package wire

// Limits on a page's WebMCP tools, in characters.
const (
	// MaxToolText is for a description or a schema.
	MaxToolText = 8_000
	// MaxToolResult leaves room for an image.
	MaxToolResult = 2_000_000
)

// PageToolsArgs chooses tools by the start of their names.
type PageToolsArgs struct {
	Prefix string `json:"prefix"`
}

// PageTools are tools that a page has registered through WebMCP.
type PageTools struct {
	Tools []PageTool `json:"tools"`
}

// PageTool is the page's own word on one of its tools.
type PageTool struct {
	Name        string  `json:"name"`
	Description Preview `json:"description"`
	// Schema is the JSON Schema of its input, if it has one.
	Schema        Preview `json:"schema"`
	ReadOnly      bool    `json:"readOnly,omitempty"`
	Consequential bool    `json:"consequential,omitempty"`
}

// PageToolArgs runs a tool. Without a Name, it aborts the run that has this ID.
type PageToolArgs struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Input is the JSON text of an object.
	Input string `json:"input,omitempty"`
}
