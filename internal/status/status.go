// Package status draws the status page of one space. The page's script fetches it again each second, and keeps
// what has not changed, so all markup and escaping are here.
package status

import (
	"crypto/rand"
	_ "embed"
	"fmt"
	"html/template"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/web-bridge/client"
	"example.com/web-bridge/internal/editors"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/wire"
)

const (
	shownPages   = 100
	shownLines   = 100
	openConsoles = 20
)

var (
	//go:embed status.html
	markup string
	//go:embed status.css
	style string
)

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("status").Funcs(template.FuncMap{
		"browser": render.Browser,
		"inline":  render.Inline,
		"count":   render.Count,
		"join":    strings.Join,
		"clock":   func(at time.Time) string { return at.Local().Format(time.TimeOnly) },
		"took":    took,
	}).Parse(markup))
})

// Space is what the page shows.
type Space struct {
	Bridge pages.Bridge
	About  pages.About
	// Logs has one extract for each hub.
	Logs []Extract
	// Launch is how an editor starts this hub. It is nil where editors connect over HTTP.
	Launch   *editors.Launch
	HasToken bool
}

type view struct {
	Nonce           string
	Style           template.CSS
	Script          template.JS
	Tag             string
	Filter          string
	Connected       int
	Unlisted        int
	Pages           []pageView
	Waiting         []pages.Waiting
	ConnectFailures []string
	Calls           []pages.Activity
	Setups          []setup
	IsFragment      bool
}

type pageView struct {
	pages.Page
	// Lines are read only while the page's console is open.
	IsOpen  bool
	Lines   []pages.LogLine
	Earlier int
}

type setup struct{ Editor, Command, File, Snippet string }

// Serve answers with the whole page or, for ?live, with its changing parts. ?open lists the pages whose consoles to show.
func Serve(w http.ResponseWriter, r *http.Request, space Space) {
	query := r.URL.Query()
	shown := view{Nonce: rand.Text(), Tag: space.About.Tag, Filter: query.Get("filter"), IsFragment: query.Has("live")}
	pageList, err := space.Bridge.List(r.Context())
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	calls, masker := merge(space.Logs)
	mask := func(text string) string { return render.Block(masker.hide(text)) }
	for _, call := range calls {
		call.Arguments, call.Reply = mask(call.Arguments), mask(call.Reply)
		shown.Calls = append(shown.Calls, call)
	}
	shown.Connected, shown.ConnectFailures = len(pageList.Pages), render.ConnectFailures(space.About)
	if pageList.Partial != "" {
		shown.ConnectFailures = append(shown.ConnectFailures, render.Partial(pageList))
	}
	for _, waiting := range pageList.Waiting {
		sameOrigin := func(other pages.Waiting) bool { return other.Origin == waiting.Origin }
		if waiting.Origin == "null" || !slices.ContainsFunc(shown.Waiting, sameOrigin) {
			shown.Waiting = append(shown.Waiting, waiting)
		}
	}

	matching := slices.DeleteFunc(slices.Concat(pageList.Pages, pageList.Departed), func(p pages.Page) bool {
		return !strings.Contains(strings.ToLower(p.ID+" "+p.Title+" "+p.URL), strings.ToLower(shown.Filter))
	})
	shown.Unlisted = max(0, len(matching)-shownPages)
	open := query["open"][:min(len(query["open"]), openConsoles)]
	for _, listed := range matching[:len(matching)-shown.Unlisted] {
		listed.Title, listed.URL = mask(listed.Title), mask(listed.URL)
		item := pageView{Page: listed, IsOpen: slices.Contains(open, listed.ID)}
		if item.IsOpen {
			journal, _ := space.Bridge.Journal(r.Context(), listed.ID) // A page that is forgotten has no lines.
			item.Earlier = max(0, len(journal.Lines)-shownLines)
			item.Lines = journal.Lines[item.Earlier:]
			for i := range item.Lines {
				item.Lines[i].Text = mask(item.Lines[i].Text)
			}
		}
		shown.Pages = append(shown.Pages, item)
	}
	if !shown.IsFragment {
		script, _ := client.File("status.js")
		shown.Style, shown.Script, shown.Setups = template.CSS(style), template.JS(script), setups(space)
	}

	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", fmt.Sprintf("default-src 'none'; script-src 'nonce-%[1]s'; style-src 'nonce-%[1]s'; "+
		"img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'", shown.Nonce))
	header.Set("X-Frame-Options", "DENY")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
	_ = page().Execute(w, shown)
}

func setups(space Space) []setup {
	var all []setup
	for _, editor := range editors.All {
		one := setup{Editor: editor.Title, File: editor.ProjectFile}
		switch {
		case space.Launch != nil:
			one.Command, one.Snippet = "web-bridge install "+editor.Name, editor.StdioSnippet(*space.Launch)
			if space.Launch.Port != wire.DefaultPort {
				one.Command += fmt.Sprint(" --port ", space.Launch.Port)
			}
		case space.HasToken:
			one.Snippet = editor.HTTPSnippet(space.About.StatusPage+"mcp", "YOUR-TOKEN")
		default:
			one.Snippet = editor.HTTPSnippet(space.About.StatusPage+"mcp", "")
		}
		if one.Snippet != "" {
			all = append(all, one)
		}
	}
	return all
}

func took(duration time.Duration) string {
	switch {
	case duration < 10*time.Millisecond:
		return fmt.Sprintf("%.1f ms", duration.Seconds()*1000)
	case duration < time.Second:
		return fmt.Sprintf("%d ms", duration.Milliseconds())
	}
	return fmt.Sprintf("%.1f s", duration.Seconds())
}
