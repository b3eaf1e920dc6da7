package arguments

import (
	"encoding/json"
	"fmt"
	"strings"

	"example.com/web-bridge/internal/render"
)

// FromPairs turns a shell's key=value words into a tool's arguments. Every value is a string, which tools read loosely.
func FromPairs(pairs []string) (json.RawMessage, error) {
	arguments := map[string]string{}
	for _, pair := range pairs {
		key, value, found := strings.Cut(pair, "=")
		if !found {
			return nil, fmt.Errorf("%s is not key=value", render.Excerpt(pair))
		}
		if _, repeated := arguments[key]; repeated {
			return nil, fmt.Errorf("%s is given twice; write a list as JSON", render.Excerpt(key))
		}
		arguments[key] = value
	}
	return json.Marshal(arguments)
}

// Usage writes a tool's name and its parameters as a shell takes them.
func Usage(tool string, params []Param) string {
	words := []string{tool}
	for _, p := range params {
		word := p.Name + "=" + p.Type()
		if len(p.Enum) > 0 {
			word = p.Name + "=" + strings.Join(p.Enum, "|")
		}
		if !p.Required {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}
