package tools

import (
	"encoding/json"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/render"
	"example.com/web-bridge/internal/wire"
)

// recordedLength is how much of a call's arguments and reply the status page shows.
const recordedLength = 2_000

// typing is what one call typed, by the kind of field that the pages said it went into.
type typing struct {
	mu            sync.Mutex
	plain, secret []string
}

func (t *typing) note(text string, isSecret bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if isSecret {
		t.secret = append(t.secret, text)
	} else {
		t.plain = append(t.plain, text)
	}
}

// shown masks a text unless it is known to be no password: one whose field was not found may have been meant for one.
func (t *typing) shown(text string) string {
	if text == "" || slices.Contains(t.plain, text) && !slices.Contains(t.secret, text) {
		return text
	}
	return "***"
}

func (t *typing) mask(args any) any {
	switch args := args.(type) {
	case typeArgs:
		args.Text = t.shown(args.Text)
		return args
	case actArgs:
		args.Steps = slices.Clone(args.Steps)
		for i, step := range args.Steps {
			if step.Text != nil && step.Action != wire.StepWait {
				args.Steps[i].Text = new(t.shown(*step.Text))
			}
			if render.Length(step.Key) == 1 {
				args.Steps[i].Key = "*"
			}
		}
		if args.PromptText != nil {
			args.PromptText = new(t.shown(*args.PromptText))
		}
		return args
	}
	return args
}

// record tells the hub of a call that has ended. Args is nil if they could not be read.
func (t Tool) record(p page, ids []string, args any, reply Reply, began time.Time) {
	var arguments strings.Builder
	if args == nil {
		reply.Text, _, _ = strings.Cut(reply.Text, `"`) // The rest quotes them.
	} else {
		encoder := json.NewEncoder(&arguments)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(p.typed.mask(args))
	}
	p.Record(pages.Activity{
		Tool:      t.Name,
		PageIDs:   ids,
		Arguments: wire.Clip(strings.TrimSpace(arguments.String()), recordedLength),
		Reply:     wire.Clip(reply.Text, recordedLength),
		Failed:    reply.Failed,
		Began:     began,
		Took:      time.Since(began),
		Secrets:   p.typed.secret,
	})
}
