package tools

import (
	"context"
	"time"

	"example.com/web-bridge/internal/pages"
	"example.com/web-bridge/internal/sourcemap"
	"example.com/web-bridge/internal/wire"
)

const (
	// mappingTimeout is the longest that source maps may hold up a reply; briefMapping, the report of an action or of eval_js.
	mappingTimeout = 10 * time.Second
	briefMapping   = 3 * time.Second
	// maxMappedScripts are asked for in one call, mappedAtOnce at a time.
	maxMappedScripts = 40
	mappedAtOnce     = 4
)

// scriptMap is a script's source map, or why it cannot be used. It has neither where the script has no map.
type scriptMap struct {
	*sourcemap.Map
	obstacle string
	stamp    string
}

// Why frames are left as the browser gave them.
const (
	fileChanged = "the file has changed since it was loaded; reload and repeat the error"
	mapUnusable = "the map is missing, broken or too large"
	mapNotSent  = "the page did not send the map"
	tooMany     = "too many scripts for one call; narrow it with level or since"
	earlierLoad = "the file may have changed since that load"
)

// knownMaps are used only when the page confirms their stamp, which holds its document's random id.
var knownMaps = sourcemap.Cache[scriptMap]{MaxBytes: 64 << 20}

// sourceMaps has the page fetch the maps of the first so many scripts.
func (p page) sourceMaps(ctx context.Context, urls []string) map[string]scriptMap {
	ctx, cancel := context.WithTimeout(ctx, mappingTimeout)
	defer cancel()
	var wanted []string
	found := map[string]scriptMap{}
	for _, url := range urls {
		if _, seen := found[url]; !seen && len(wanted) < maxMappedScripts {
			wanted = append(wanted, url)
		}
		found[url] = scriptMap{obstacle: tooMany}
	}
	fetched := each(wanted, mappedAtOnce, func(url string) scriptMap { return p.sourceMap(ctx, url) })
	for i, url := range wanted {
		found[url] = fetched[i]
	}
	return found
}

func (p page) sourceMap(ctx context.Context, url string) scriptMap {
	key := p.Space + " " + p.id + " " + url
	known, _ := knownMaps.Get(key)
	args := wire.SourceMapArgs{URL: url, Known: known.stamp}
	answer, err := askWith(ctx, p, wire.OpSourceMap, args, pages.Call{Timeout: mappingTimeout, NoWait: true})
	found := scriptMap{stamp: answer.Stamp}
	switch {
	case pages.CauseOf(err) == pages.Unsupported:
	case err != nil:
		found.obstacle = mapNotSent
	case answer.Stamp != "" && answer.Stamp == known.stamp:
		return known
	case answer.Changed:
		found.obstacle = fileChanged
	case answer.Unusable:
		found.obstacle = mapUnusable
	case answer.Text != "":
		if found.Map, err = sourcemap.Parse(answer.Text, answer.Base); err != nil {
			found.obstacle = mapUnusable
		}
	}
	if found.stamp != "" {
		knownMaps.Put(key, found, len(found.stamp)+found.Bytes())
	}
	return found
}
