package tools

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/sourcemap"
)

var getConsole = Tool{
	Name:         "get_console",
	Description:  "Read console lines, uncaught errors and failed loads, across reloads.",
	ReadOnly:     true,
	readsJournal: true,
	volatile:     cursorVolatile,
	handler:      onPage(runGetConsole),
}

type consoleArgs struct {
	Limit  int    `json:"limit,omitempty" doc:"Default 50"`
	Level  string `json:"level,omitempty" enum:"debug,log,info,warn,error" doc:"This and worse"`
	Filter string `json:"filter,omitempty" doc:"Substring"`
	Since  int64  `json:"since,omitempty" doc:"Cursor from an earlier reply"`
}

func runGetConsole(ctx context.Context, p page, args consoleArgs) (Reply, error) {
	journal, remark, err := p.journal(ctx)
	if err != nil {
		return Reply{}, err
	}
	query := render.ConsoleQuery{Limit: cmp.Or(args.Limit, 50), Level: args.Level, Filter: args.Filter, Since: args.Since}
	p.mapConsole(ctx, journal, query, remark == "")
	return Reply{Text: render.Console(journal, query) + remark}, nil
}

// mappedLines keeps a line's original positions for when its files have changed or its page has left.
var mappedLines = sourcemap.Cache[string]{MaxBytes: 4 << 20}

// mapConsole maps the stacks of the lines that a query may choose. Its filter comes later, so as to find original names.
func (p page) mapConsole(ctx context.Context, journal pages.Journal, query render.ConsoleQuery, pageAnswers bool) {
	query.Filter = ""
	var stacks []stack
	keys := map[*string]string{}
	for i, line := range slices.Backward(journal.Lines) {
		if !query.Matches(line) || !strings.Contains(line.Text, " at ") {
			continue
		}
		text := &journal.Lines[i].Text
		sum := sha256.Sum256(fmt.Appendln(nil, p.Space, p.id, line.Time, line.Text))
		keys[text] = string(sum[:])
		if known, ok := mappedLines.Get(keys[text]); ok {
			*text = known
		} else if pageAnswers {
			stacks = append(stacks, stack{text, line.Load.Number != journal.Loads})
		}
	}
	for _, s := range p.mapStacks(ctx, stacks) {
		mappedLines.Put(keys[s.text], *s.text, len(*s.text))
	}
}
