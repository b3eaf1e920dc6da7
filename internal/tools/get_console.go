package tools

import (
	"cmp"
	"context"

	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/sources"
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
	journal, remark, err := p.Journal(ctx)
	if err != nil {
		return Reply{}, err
	}
	query := render.ConsoleQuery{Limit: cmp.Or(args.Limit, 50), Level: args.Level, Filter: args.Filter, Since: args.Since}
	sources.MapConsole(ctx, p.Page, journal, query, remark == "")
	return Reply{Text: render.Console(journal, query) + remark}, nil
}
