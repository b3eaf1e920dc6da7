package render

import (
	"fmt"
	"slices"
	"strings"

	"example.com/web-bridge/internal/wire"
)

// Effects is all that an action did to a page.
type Effects struct {
	wire.Changes
	// Messages showed and went away again.
	Messages   []string
	Dialogs    []wire.Dialog
	Accepted   bool
	Errors     []wire.LogLine
	MoreErrors int
	Pending    []wire.Work
}

// Most of each that a report shows.
const (
	maxDialogs = 5
	maxErrors  = 5
)

// Report writes an action's effects, a line a fact: "+" is new, "~" changed, "-" gone. It is empty if there were none.
func Report(effects Effects) []string {
	var lines []string
	for _, dialog := range effects.Dialogs[:min(len(effects.Dialogs), maxDialogs)] {
		lines = append(lines, dialogLine(dialog, effects.Accepted))
	}
	lines = appendMore(lines, len(effects.Dialogs)-maxDialogs, "dialog", "")
	if effects.URL != "" {
		lines = append(lines, "url: "+URL(effects.URL))
	}
	if effects.Title != "" {
		lines = append(lines, "title: "+Quote(wire.Clip(effects.Title, 100)))
	}
	lines = append(lines, contentChanges(effects.Changes)...)
	if len(effects.Messages) > 0 {
		lines = append(lines, "came and went: "+quoteAll(effects.Messages, 120))
	}
	errors := mergeRepeats(effects.Errors)
	for _, line := range errors[:min(len(errors), maxErrors)] {
		lines = append(lines, ConsoleLine(line, 300))
	}
	return appendMore(lines, effects.MoreErrors+max(0, len(errors)-maxErrors), "error", "; see get_console")
}

// mergeRepeats merges equal lines, so that errors which take turns do not crowd out the others.
func mergeRepeats(lines []wire.LogLine) []wire.LogLine {
	var merged []wire.LogLine
	for _, line := range lines {
		at := slices.IndexFunc(merged, func(m wire.LogLine) bool { return m.Level == line.Level && m.Text == line.Text })
		if at < 0 {
			merged = append(merged, line)
		} else {
			merged[at].Repeats += line.Repeats + 1
		}
	}
	return merged
}

// NoChange is the reply to an action with an empty report. It says "so far", as some work cannot be seen: an import().
func NoChange(changes wire.Changes) string {
	lines := []string{"Done, and nothing in the page has changed so far."}
	switch changes.Opaque {
	case "canvas":
		lines[0] = "Done. No text or control changed; a screenshot would show the canvas."
	case "iframe":
		lines[0] = "Done. Nothing changed outside another origin's frame, which cannot be read."
	}
	for _, request := range changes.Requests {
		lines = append(lines, "sent: "+Inline(wire.Clip(request, 120)))
	}
	lines = appendMore(lines, changes.MoreRequests, "request", "; see get_network")
	if changes.Focus != nil {
		lines = append(lines, "focus: "+wire.Clip(Line(*changes.Focus), 160))
	}
	if changes.Selected != "" {
		lines = append(lines, "selected text: "+Quote(wire.Clip(changes.Selected, 100)))
	}
	return strings.Join(lines, "\n")
}

func appendMore(lines []string, count int, noun, advice string) []string {
	if count <= 0 {
		return lines
	}
	return append(lines, "… "+Count(count, "more "+noun)+advice)
}

func quoteAll(texts []string, limit int) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = Quote(wire.Clip(text, limit))
	}
	return strings.Join(quoted, ", ")
}

func dialogLine(dialog wire.Dialog, accepted bool) string {
	line := word(dialog.Kind) + " " + Quote(wire.Clip(dialog.Message, 200))
	switch {
	case dialog.Kind == "alert":
		return line + " closed"
	case accepted:
		return line + " accepted"
	}
	return line + " dismissed (dialog=accept would accept it)"
}

func contentChanges(changes wire.Changes) []string {
	lines := marked("+ ", changes.Added, wire.ChangeBudget*3/4)
	lines = append(lines, marked("~ ", changes.Changed, wire.ChangeBudget/2)...)
	if slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, "+~ "), "… ") }) {
		lines = append(lines, "(snapshot has the rest)")
	}
	for _, line := range changes.Moved {
		place := " to the start"
		if line.Within != "" {
			place = " after " + Quote(line.Within)
		}
		line.Within = ""
		lines = append(lines, "moved "+wire.Clip(Line(line), 120)+place)
	}
	if len(changes.Gone) > 0 {
		names := make([]string, len(changes.Gone))
		for i, line := range changes.Gone {
			line.Name = wire.Clip(line.Name, 100)
			names[i] = Line(line)
		}
		gone := "- " + strings.Join(names, ", ")
		if changes.MoreGone > 0 {
			gone += fmt.Sprintf(" and %d more", changes.MoreGone)
		}
		lines = append(lines, gone)
	}
	if lines != nil {
		return lines
	}
	// Lesser changes are worth their words only where they are all that happened.
	if changes.MoreGone > 0 {
		lines = append(lines, "- "+Count(changes.MoreGone, "element")+" with no text")
	}
	for _, line := range changes.Unlisted {
		lines = append(lines, "+ "+wire.Clip(Line(line), 160))
	}
	if changes.Sheets {
		lines = append(lines, "~ a style sheet")
	}
	if changes.ScrolledTo != "" {
		subject := "the page"
		if changes.Scrolled != nil {
			subject = wire.Clip(Line(*changes.Scrolled), 160)
		}
		lines = append(lines, subject+" scrolled to "+Inline(wire.Clip(changes.ScrolledTo, 40)))
	}
	for _, restyle := range changes.Restyled {
		lines = append(lines, "~ "+wire.Clip(Line(restyle.Element), 160)+": "+attributeChange(restyle))
	}
	return appendMore(lines, changes.MoreRestyled, "changed attribute", "")
}

// marked writes outline lines with a mark before each outermost one.
func marked(mark string, outline []wire.Line, budget int) []string {
	if len(outline) == 0 {
		return nil
	}
	lines := strings.Split(Lines(outline, budget), "\n")
	for i, line := range lines {
		if strings.HasPrefix(line, " ") {
			lines[i] = "  " + line
		} else {
			lines[i] = mark + line
		}
	}
	return lines
}

func attributeChange(restyle wire.Restyle) string {
	before, after := strings.Fields(restyle.Before), strings.Fields(restyle.After)
	var classes []string
	for _, class := range after {
		if !slices.Contains(before, class) {
			classes = append(classes, "+"+class)
		}
	}
	for _, class := range before {
		if !slices.Contains(after, class) {
			classes = append(classes, "-"+class)
		}
	}
	if classes == nil {
		return word(wire.Clip(restyle.Attribute, 40)) + " changed"
	}
	return "class " + Inline(wire.Clip(strings.Join(classes, " "), 120))
}

// Pending names the work that had not ended when the wait for it did, or is empty.
func Pending(pending []wire.Work) string {
	const most = 4
	var names []string
	for _, work := range pending {
		if name := workName(work); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > most {
		names = append(names[:most], "and more")
	}
	if names == nil {
		return ""
	}
	return "still pending: " + strings.Join(names, ", ")
}

func workName(work wire.Work) string {
	switch work.Kind {
	case wire.WorkRequest:
		return Inline(wire.Clip(work.Detail, 120))
	case wire.WorkTimer:
		if work.DueMs > 30_000 { // A session's expiry, say.
			return ""
		}
		return fmt.Sprintf("a timer due in %.1f s", work.DueMs/1000)
	case wire.WorkInterval:
		return "a repeating timer"
	case wire.WorkFrame, wire.WorkAnimation:
		return "an animation"
	case wire.WorkNavigation:
		return "a navigation (a slow server, or a download)"
	case wire.WorkLoad:
		return "the page's load"
	}
	return ""
}
