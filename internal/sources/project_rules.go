package sources

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/web-bridge/internal/cascade"
	"example.com/web-bridge/internal/pagecall"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/wire"
)

// ProjectRuleLocator is RuleLocator, but it also finds a line in the project's own file for a sheet that only names that file.
// Vite's have no source map by default.
func ProjectRuleLocator(ctx context.Context, p pagecall.Page, sheets []wire.StyleSource, folder string) render.Locator {
	inPage := RuleLocator(ctx, p, sheets)
	return func(rule wire.StyleRule) string {
		place := inPage(rule)
		relative, err := filepath.Rel(folder, place)
		if folder == "" || err != nil || !filepath.IsLocal(relative) {
			return place
		}
		name := filepath.ToSlash(relative)
		if !strings.HasSuffix(name, "css") {
			return name
		}
		if found, ok := cascade.ReadSource(readIn(folder, relative)).Find(rule); ok {
			return fmt.Sprintf("%s:%d", name, found.Line)
		}
		return name
	}
}

// readIn returns the text of a plain file that lies within a folder, or "".
func readIn(folder, name string) string {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return ""
	}
	defer func() { _ = root.Close() }()
	if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > wire.MaxFrameBytes {
		return ""
	}
	text, _ := root.ReadFile(name)
	return string(text)
}
