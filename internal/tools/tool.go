// Package tools is what the model sees: arguments in, calls to pages out, a reply back.
// It is the only importer of the MCP SDK.
package tools

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"reflect"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"example.com/web-bridge/internal/pages"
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
		screenshot,
		inspect,
		getNetwork,
		mockNetwork,
		pageTool,
	}
}

// Caller is whom a tool runs for.
type Caller struct {
	Bridge pages.Bridge
	// Space keeps apart what is cached for callers that share a process.
	Space string
	// About is asked only when a reply needs it.
	About func(context.Context) pages.About
	// Folder is where upload may read files. It is empty for a caller that may be on another machine.
	Folder string
	// Record is told of each call once it has ended.
	Record func(pages.Activity)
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
	// volatile matches what does not count as a difference between pages; by default, usualVolatile.
	volatile *regexp.Regexp
	// budget is the characters in a reply, if that is not render.Budget.
	budget int
	handler
}

type handler struct {
	// args is a struct whose tags give the parameters; see Param.
	args   reflect.Type
	params []Param
	onPage bool
	run    func(ctx context.Context, p page, args any) (Reply, error)
}

// onPage makes the handler of a tool that takes a pageId.
func onPage[Args any](run func(context.Context, page, Args) (Reply, error)) handler {
	args := reflect.TypeFor[Args]()
	return handler{
		args:   args,
		params: slices.Concat(paramsOf(args), []Param{pageIDParam}),
		onPage: true,
		run:    func(ctx context.Context, p page, args any) (Reply, error) { return run(ctx, p, args.(Args)) },
	}
}

// Run runs a tool with its arguments as JSON. Every failure is a Reply that says what to do next.
func (t Tool) Run(ctx context.Context, caller Caller, arguments json.RawMessage) (reply Reply) {
	defer t.contain(&reply)
	began := time.Now()
	p := page{Caller: caller, typed: &typing{}}
	given, err := t.parse(arguments)
	var ids []string
	if err == nil && t.onPage {
		ids, err = t.targets(ctx, caller, given.pageID)
	}
	switch {
	case err != nil:
		reply = Reply{Text: p.explain(ctx, err), Failed: true}
	case len(ids) > 1:
		reply = t.runOnMany(ctx, p, ids, given.args)
	default:
		p.id = strings.Join(ids, "") // list_pages has none
		reply = t.runOn(ctx, p, given.args)
	}
	if given.ignored != nil {
		reply.Text += "\n(Ignored: " + given.ignored.Error() + ")"
	}
	t.record(p, ids, given.args, reply, began)
	return reply
}

func (t Tool) runOn(ctx context.Context, p page, args any) (reply Reply) {
	defer t.contain(&reply)
	// A tool that acts may itself have begun the navigation, and reports it in its own way.
	var watch *leavingWatch
	if t.ReadOnly && t.onPage {
		watch = &leavingWatch{Bridge: p.Bridge}
		p.Bridge = watch
	}
	reply, err := t.run(ctx, p, args)
	if err != nil {
		reply = Reply{Text: p.explain(ctx, err), Failed: true}
	}
	if watch != nil && watch.isLeaving.Load() {
		reply.Text += "\n(This is still the old page: a navigation has begun and not finished. The server is slow, or it was a download.)"
	}
	return reply
}

// contain, deferred, turns a panic into a reply. It would otherwise end a hub that others share.
func (t Tool) contain(reply *Reply) {
	if fault := recover(); fault != nil {
		slog.Error("tool panicked", "tool", t.Name, "panic", fault, "stack", string(debug.Stack()))
		*reply = Reply{Text: "web-bridge failed while running this call, so its outcome is unknown. Its log has the details.", Failed: true}
	}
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
