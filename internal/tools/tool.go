// Package tools is what the model sees: arguments in, calls to pages out, a reply back.
// It is the only importer of the MCP SDK.
package tools

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"reflect"
	"runtime/debug"
	"slices"
	"strings"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
)

// All lists the tools in the order of the manual.
func All() []Tool {
	return []Tool{
		listPages,
		evalJS,
		getConsole,
		getText,
		snapshot,
		click,
		typeText,
		act,
		inspect,
		getNetwork,
		mockNetwork,
	}
}

// Caller is whom a tool runs for.
type Caller struct {
	Bridge pages.Bridge
	// About is asked only when a reply needs it.
	About func(context.Context) pages.About
	// Folder is where upload may read files. It is empty for a caller that may be on another machine.
	Folder string
}

// Reply is what the model gets.
type Reply struct {
	Text   string
	Images []Image
	Failed bool
}

// Image is a picture in a reply.
type Image struct {
	MIMEType string
	Data     []byte
}

// Tool is one tool. Every word of its description and parameters is sent to the model in each conversation.
type Tool struct {
	Name        string
	Description string
	// ReadOnly says that it changes nothing in the page.
	ReadOnly bool
	// readsJournal says that it also serves a page that has left.
	readsJournal bool
	handler
}

type handler struct {
	// args is a struct whose tags give the parameters; see Param.
	args   reflect.Type
	onPage bool
	run    func(ctx context.Context, p page, args any) (Reply, error)
}

// onPage makes the handler of a tool that takes a pageId.
func onPage[Args any](run func(context.Context, page, Args) (Reply, error)) handler {
	return handler{args: reflect.TypeFor[Args](), onPage: true, run: func(ctx context.Context, p page, args any) (Reply, error) {
		return run(ctx, p, args.(Args))
	}}
}

// Run runs a tool with its arguments as JSON. Every failure, a panic included, is a Reply that says what to do next.
func (t Tool) Run(ctx context.Context, caller Caller, arguments json.RawMessage) (reply Reply) {
	defer func() {
		if fault := recover(); fault != nil {
			slog.Error("tool panicked", "tool", t.Name, "panic", fault, "stack", string(debug.Stack()))
			reply = Reply{Text: "web-bridge failed while running this call, so its outcome is unknown. Its log has the details.", Failed: true}
		}
	}()
	given, err := t.parse(arguments)
	if err != nil {
		return Reply{Text: err.Error(), Failed: true}
	}
	target := page{Caller: caller, id: given.pageID, leaving: new(bool)}
	if t.onPage && target.id == "" {
		target.id, err = onlyPage(ctx, caller, t.readsJournal)
	}
	if err == nil {
		reply, err = t.run(ctx, target, given.args)
	}
	if err != nil {
		reply = Reply{Text: explain(ctx, caller, err), Failed: true}
	}
	if *target.leaving && t.ReadOnly {
		reply.Text += "\n(This is still the old page: a navigation has begun and not finished. The server is slow, or it was a download.)"
	}
	if given.ignored != nil {
		reply.Text += "\n(Ignored: " + given.ignored.Error() + ")"
	}
	return reply
}

// explain words an error. Where the page is not there, it lists those that are.
func explain(ctx context.Context, caller Caller, err error) string {
	failure, ok := errors.AsType[*pages.Error](err)
	if !ok {
		return err.Error()
	}
	if failure.Cause == pages.Unknown || failure.Cause == pages.Gone {
		return render.Failure(failure) + connectedPages(ctx, caller)
	}
	return render.Failure(failure)
}

// connectedPages closes a reply about a page that is not there.
func connectedPages(ctx context.Context, caller Caller) string {
	roster, err := caller.Bridge.List(ctx)
	switch {
	case err != nil:
		return ""
	case len(roster.Pages) == 0:
		return "\nNo page is connected; list_pages says how to connect one."
	}
	return "\nConnected:\n" + render.Pages(roster.Pages, nil, render.Budget/2)
}

// Named returns the tool with a name.
func Named(name string) (Tool, error) {
	all := All()
	if at := slices.IndexFunc(all, func(t Tool) bool { return t.Name == name }); at >= 0 {
		return all[at], nil
	}
	var names []string
	for _, t := range all {
		names = append(names, t.Name)
	}
	return Tool{}, fmt.Errorf("there is no tool %q; the tools are %s", name, strings.Join(names, ", "))
}
