// Package render words what pages report, within a budget. Text from a page passes through Inline, Quote or Block,
// so that it cannot forge a line of a reply or carry terminal escapes.
package render

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/web-bridge/internal/wire"
)

// Budgets of a reply, in characters.
const (
	Budget     = 10_000
	LongBudget = 50_000 // eval_js and get_text
)

// Inline makes page text safe within one line.
func Inline(text string) string { return escape(text, "") }

// Quote is Inline, in double quotes.
func Quote(text string) string {
	return `"` + Inline(quoter.Replace(text)) + `"`
}

var quoter = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Block makes page text safe as a whole reply, keeping its line breaks and tabs.
func Block(text string) string { return escape(strings.ReplaceAll(text, "\r\n", "\n"), "\n\t") }

// Indented is Block for text among other lines: its later lines are indented, so that none can pass for ours.
func Indented(text string) string { return strings.ReplaceAll(Block(text), "\n", "\n    ") }

func escape(text, allowed string) string {
	unsafe := func(r rune) bool {
		breaks := unicode.IsControl(r) || r == '\u2028' || r == '\u2029'
		reorders := ('\u202a' <= r && r <= '\u202e') || ('\u2066' <= r && r <= '\u2069')
		return (breaks || reorders) && !strings.ContainsRune(allowed, r)
	}
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unsafe(r) {
			out.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Length counts characters, the unit of every budget and offset.
func Length(text string) int { return utf8.RuneCountInString(text) }

// Head returns the first limit characters of text.
func Head(text string, limit int) string {
	for at := range text {
		if limit <= 0 {
			return text[:at]
		}
		limit--
	}
	return text
}

// Count writes a number with its noun: "1 page", "2 pages".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Fit cuts a reply that is over Budget, saying so with advice on how to get the rest.
func Fit(reply, advice string) string { return fitSized(reply, 0, advice) }

// fitSized is Fit for a reply that the page may already have cut from the given size.
func fitSized(reply string, size int, advice string) string {
	if size = max(size, Length(reply)); size <= Budget {
		return reply
	}
	note := fmt.Sprintf("\n… cut: %d characters in all. %s", size, advice)
	return Head(reply, Budget-Length(note)) + note
}

// Excerpt quotes the start of an argument, for an error about it.
func Excerpt(text string) string { return Quote(wire.Clip(text, 60)) }
