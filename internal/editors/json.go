package editors

import (
	"errors"
	"strings"

	"github.com/tailscale/hujson"
)

// jsonSyntax is JSON with comments and trailing commas.
type jsonSyntax struct{}

func (jsonSyntax) parse(text string) (*node, error) {
	ended := []byte(text + "\n") // hujson wants a line break after a last comment.
	if hujson.Extra(ended).IsValid() {
		return &node{kind: tableKind}, nil
	}
	value, err := hujson.Parse(ended)
	if err != nil {
		if _, unended := hujson.Parse([]byte(text)); unended != nil && strings.HasSuffix(text, "\n") {
			err = unended // Its line number does not count the added break.
		}
		return nil, errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	root := jsonNode(value, true)
	if root.kind != tableKind {
		return nil, errorAt(text, root.start, "it should hold one object, in { }")
	}
	return root, nil
}

func jsonNode(value hujson.Value, spread bool) *node {
	n := &node{span: span{value.StartOffset, value.EndOffset}}
	switch v := value.Value.(type) {
	case *hujson.Object:
		n.kind, n.spread, n.members = tableKind, spread, make(map[string]*node, len(v.Members))
		for _, member := range v.Members {
			onOwnLine := strings.Contains(string(member.Name.BeforeExtra), "\n")
			// Of two members with one name, editors take the last.
			n.members[member.Name.Value.(hujson.Literal).String()] = jsonNode(member.Value, onOwnLine)
			n.parts = append(n.parts, span{member.Name.StartOffset, member.Value.EndOffset})
		}
	case *hujson.Array:
		n.kind = listKind
		for _, element := range v.Elements {
			item := jsonNode(element, false)
			n.items, n.parts = append(n.items, item), append(n.parts, item.span)
		}
	case hujson.Literal:
		switch v.Kind() {
		case '"':
			n.kind, n.text = stringKind, v.String()
		case 'n':
			n.kind = nullKind
		}
	}
	return n
}

func (jsonSyntax) add(d *document, parent *node, depth int, path []string, value string) string {
	if parent.end == 0 {
		return d.ended() + "{}" + d.newline // The file is blank, or has only comments.
	}
	if depth < len(path)-1 {
		value = "{}"
	}
	return d.withPart(parent, quote(path[depth])+": "+value)
}
