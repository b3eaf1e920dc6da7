package tools

import (
	"encoding/json"
	"strings"
	"time"

	"example.com/web-bridge/internal/action"
	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/wire"
)

// recordedLength is how much of a call's arguments and reply the status page shows.
const recordedLength = 2_000

// maskTyped hides the text in a call's arguments that may be a password.
func maskTyped(args any, typed *action.TypedTexts) any {
	switch args := args.(type) {
	case typeArgs:
		args.Text = typed.Mask(args.Text)
		return args
	case action.Args:
		return typed.MaskArgs(args)
	}
	return args
}

// record tells the hub of a call that has ended. Args is nil if they could not be read.
func (t Tool) record(p page, ids []string, args any, reply Reply, began time.Time) {
	var encoded strings.Builder
	if args == nil {
		reply.Text, _, _ = strings.Cut(reply.Text, `"`) // The rest quotes them.
	} else {
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(maskTyped(args, p.typed))
	}
	p.caller.Record(pages.Activity{
		Tool:      t.Name,
		PageIDs:   ids,
		Arguments: wire.Clip(strings.TrimSpace(encoded.String()), recordedLength),
		Reply:     wire.Clip(reply.Text, recordedLength),
		Failed:    reply.Failed,
		Began:     began,
		Took:      time.Since(began),
		Secrets:   p.typed.Secrets(),
	})
}
