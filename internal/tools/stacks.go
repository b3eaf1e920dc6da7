package tools

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/sourcemap"
	"example.com/web-bridge/internal/wire"
)

// stack is a text that may hold frames, to be rewritten in place.
type stack struct {
	text *string
	// earlier says that it comes from a document before the current one, which cannot vouch for its files.
	earlier bool
}

// mapStacks gives frames their original files and lines, and says in a text why any that have a map were left raw.
// It asks nothing of the page if there are no frames, and returns the stacks in which every script was mapped.
func (p page) mapStacks(ctx context.Context, stacks []stack) (mapped []stack) {
	var urls []string
	for _, s := range stacks {
		urls = append(urls, sourcemap.Scripts(*s.text)...)
	}
	maps := p.sourceMaps(ctx, urls)
	for _, s := range stacks {
		var obstacles []string
		anyMapped := false
		*s.text = sourcemap.Rewrite(*s.text, func(url string) *sourcemap.Map {
			found := maps[url]
			if s.earlier && found.Map != nil && !sourcemap.NamedByContent(url) {
				found = scriptMap{obstacle: earlierLoad}
			}
			if found.obstacle != "" && !slices.Contains(obstacles, found.obstacle) {
				obstacles = append(obstacles, found.obstacle)
			}
			anyMapped = anyMapped || found.Map != nil
			return found.Map
		})
		if len(obstacles) > 0 {
			*s.text += "\n(not source-mapped: " + strings.Join(obstacles, "; ") + ")"
		} else if anyMapped {
			mapped = append(mapped, s)
		}
	}
	return mapped
}

// mapErrors maps the errors that an action caused.
func (p page) mapErrors(ctx context.Context, lines []wire.LogLine, navigated bool) {
	ctx, cancel := context.WithTimeout(ctx, briefMapping)
	defer cancel()
	stacks := make([]stack, len(lines))
	for i := range lines {
		stacks[i] = stack{&lines[i].Text, navigated}
	}
	p.mapStacks(ctx, stacks)
}

// mapThrown maps what evaluated code threw, if err is that.
func (p page) mapThrown(ctx context.Context, err error) {
	if failure, ok := errors.AsType[*pages.Error](err); ok && failure.Cause == pages.Threw {
		ctx, cancel := context.WithTimeout(ctx, briefMapping)
		defer cancel()
		p.mapStacks(ctx, []stack{{text: &failure.Detail}})
	}
}
