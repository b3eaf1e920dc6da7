package e2e

import (
	"encoding/json"
	"fmt"
	"testing"
)

// longPages have much more than fits in the viewport. Each is a script that builds a page of n parts.
var longPages = map[string]string{
	"inline links":    `html(times((i) => "<a href=#" + i + ">link " + i + "</a> "))`,
	"shadow roots":    `html("<div></div>".repeat(n)); for (const host of $$("body>div")) host.attachShadow({mode: "open"}).innerHTML = "<style>b {color: red}</style><b>row</b>"`,
	"options":         `html("<select>" + times((i) => "<option>" + i) + "</select><select size=5>" + times((i) => "<option>" + i) + "</select>")`,
	"long text":       `html("<p>" + times((i) => "some words of sentence " + (10000 + i) + ". "))`,
	"long code":       `html("<pre>" + times((i) => "line\t" + (10000 + i) + "\n"))`,
	"one long line":   `html("<pre>" + times((i) => "key" + (10000 + i) + ","))`,
	"svg shapes":      `html("<svg width=900 height=" + n * 20 + ">" + times((i) => "<circle r=9 cx=30 cy=" + i * 20 + " />"))`,
	"svg symbols":     `html("<svg><use href=#s1 />" + times((i) => "<symbol id=s" + i + "><circle r=9 /></symbol>"))`,
	"table rows":      `html("<table>" + times((i) => "<tr><td>" + i + "<td><a href=#>Open</a>")); scrollTo(0, 9000)`,
	"hidden elements": `html("Shown" + times(() => "<p hidden><b>no</b></p>"))`,
	"a scroller":      `html("<ol style='height: 99px; overflow: auto'>" + times(() => "<li>item")); $("ol").scrollTop = 5000`,
}

// countWork counts the reads of styles that go into the copy, and the characters of the copy.
const countWork = `
	window.work = {};
	const styles = CSSStyleDeclaration.prototype, source = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "src");
	// The baseline for check_edit reads styles too, between calls. One look at the stack serves a whole run of code.
	let isBaseline;
	const count = () => {
		if (isBaseline === undefined) queueMicrotask(() => isBaseline = undefined);
		isBaseline ??= new Error().stack.includes("module=pagediff");
		work.Reads += !isBaseline;
	};
	styles.getPropertyValue = new Proxy(styles.getPropertyValue, {apply: (read, style, args) => (count(), read.apply(style, args))});
	Object.defineProperty(HTMLImageElement.prototype, "src", {...source, set(url) { work.Size += url.length; source.set.call(this, url) }}); 0`

func TestScreenshotCopiesOnlyWhatIsInView(t *testing.T) {
	p := visit(t, chromium(), siteWithoutBadge(t).Page("/", "<body>"))
	p.Eval(countWork)
	for name, build := range longPages {
		var work [2]struct{ Reads, Size int }
		for at, parts := range []int{1500, 4500} {
			p.Eval(fmt.Sprintf(`const n = %d, html = (text) => document.body.innerHTML = text, times = (part) => Array.from({length: n}, (_, i) => part(i)).join("");
				scrollTo(0, 0); %s; work = {Reads: 0, Size: 0}; 0`, parts, build))
			_, text := shoot(p, nil)
			wantLacks(t, text, "one colour")
			must(t, json.Unmarshal([]byte(p.Eval(`JSON.stringify(work)`)), &work[at]))
		}
		small, large := work[0], work[1]
		if small.Reads == 0 || small.Size == 0 || large.Reads*10 > small.Reads*11 || large.Size*10 > small.Size*11 {
			t.Errorf("%s: three times the page took %+v, after %+v", name, large, small)
		}
	}
}
