package e2e

import (
	"strings"
	"testing"

	"example.com/web-bridge/internal/rig"
)

// inspections pairs a page with what inspecting its #x gives, in order. A part that starts with ! must be missing.
var inspections = []struct {
	name, html, properties string
	want                   []string
}{
	{"a parent clips it", `<style>.a {color: red} #x {color: blue} #p {width: 50px; overflow: hidden}</style><div id=p><div id=x class=a style="width: 200px; height: 20px">Hi</div></div>`, "",
		[]string{"box: 200×20", "clipped: div #p @e", "has overflow-x: hidden, so only 50×20 shows", "#p { overflow: hidden } <style>", "#x { color: blue } <style>", ".a { color: red (overridden) }"}},
	{"importance turns layers round", `<style>@layer one, two; @layer two {#x {color: red !important}} @layer one {p {color: blue !important}} #x {color: green !important}</style><p id=x style="color: pink">a`, "color",
		[]string{"color: rgb(0, 0, 255)", "@layer one p { color: blue !important }", "red !important (overridden)", "green !important (overridden)", "style attribute { color: pink (overridden) }"}},
	{"inheritance", `<style>main {color: red; line-height: 1.5} .in {color: blue} p {font-size: 20px}</style><main class=in><p id=x>a</main>`, "color,lineHeight",
		[]string{"inherited from main.in: .in { color: blue }", "main { color: red (overridden) }", "line-height: 30px", "inherited from main.in: main { line-height: 1.5"}},
	{"the browser's sheet stops inheritance", `<style>main {color: red}</style><main><a id=x href=#>a</a></main>`, "color", []string{"the browser's default", "!main {"}},
	{"shorthands and variables", `<style>p {--gap: 7px; margin: var(--gap); padding: 1px; color: var(--none)} #x {padding-top: 1em}</style><p id=x>a`, "",
		[]string{"#x { padding-top: 1em → 16px }", "margin: var(--gap) → 7px", "padding: 1px (padding-top overridden)", "--none is undefined"}},
	{"logical properties", `<style>p {margin-right: 1px; margin-left: 2px} #x {margin-inline-start: 3px}</style><p id=x dir=rtl>a`, "margin-right",
		[]string{"margin-right: 3px", "margin-inline-start: 3px }", "margin-right: 1px (overridden)", "!2px }"}},
	{"conditions", `<style>main {container-type: inline-size; width: 300px} @container (width > 200px) {p {color: blue}} @container (width > 400px) {p {color: red}} @media print {p {color: pink}} @supports (x: y) {p {color: gold}}</style><main><p id=x>a</main>`, "color",
		[]string{"@container (width > 200px) p { color: blue } <style>\n", "gold } <style> (inactive", "pink } <style> (inactive", "red } <style> (inactive"}},
	{"nesting", `<style>main { & > p { color: blue; @media screen { top: 1px } } } p { color: red }</style><main><p id=x>a</main>`, "color,top",
		[]string{"main > p { color: blue }", "red (overridden)", "@media screen main > p { top: 1px }"}},
	{"scopes", `<style>@scope (.near) {p {color: blue}} @scope (.far) {p {color: red}} @scope (.far) to (.near) {p {color: pink}}</style><div class=far><div class=near><p id=x>a</div></div>`, "color",
		[]string{"@scope (.near) p { color: blue }", "red (overridden)", "!pink"}},
	{"a host", `<style>div {color: blue; top: 1px !important}</style><div id=x><template shadowrootmode=open><style>:host {color: red; top: 2px !important} :host(.no) {color: pink} :host b {color: gold}</style>a</template></div>`, "color,top",
		[]string{"div { color: blue }", ":host { color: red (overridden) } <style> in a shadow root", ":host { top: 2px !important }", "1px !important (overridden)", "!pink", "!gold"}},
	{"a part", `<style>div::part(a) {color: blue} div::part(b) {color: pink} b {color: gold}</style><div><template shadowrootmode=open><style>:host #x {color: red}</style><b id=x part=a>a</b></template></div>`, "color",
		[]string{"div::part(a) { color: blue }", "red (overridden)", "!pink", "!gold"}},
	{"slotted", `<div><template shadowrootmode=open><style>::slotted(b) {top: 1px} p {color: blue}</style><p><slot></slot></p></template><b id=x>a</b></div>`, "top,color",
		[]string{"::slotted(b) { top: 1px }", "inherited from p: p { color: blue }"}},
	{"a closed shadow root wins", `<style>div {color: red}</style><div id=x><template shadowrootmode=closed><style>:host {color: blue !important}</style>a</template></div>`, "color",
		[]string{"rgb(0, 0, 255)", "red (overridden by a style that scripts cannot read)"}},
	{"an animation wins", `<style>@keyframes k {from, to {color: blue}} p {color: red; animation: k 99s}</style><p id=x>a`, "color", []string{"red (overridden by an animation"}},
	{"layout has the last word", `<style>p {width: 500px; max-width: 100px}</style><p id=x>a`, "width", []string{"width: 500px → 100px (changed by layout"}},
	{"all", `<style>p {color: red} #x {all: initial}</style><p id=x>a`, "color", []string{"#x { all: initial }", "red (overridden)"}},
	{"an unknown property", `<p id=x>a`, "colour", []string{"colour: this browser has no such property"}},
	{"an ancestor is not displayed", `<style>.shut {display: none}</style><div class=shut><p id=x>a</div>`, "", []string{"box: none", "hidden: div .shut @e", ".shut { display: none }"}},
	{"invisible", `<div id=p style="visibility: hidden"><div><p id=x>a</div></div>`, "", []string{"hidden: div #p @e", "style attribute { visibility: hidden }"}},
	{"closed details", `<details><summary>s</summary><p id=x>a</details>`, "", []string{"hidden: details @e", "is closed"}},
	{"it escapes a clip", `<div style="overflow: hidden; height: 1px"><p id=x style="position: absolute">a</div>`, "", []string{"!clipped", "!covered"}},
	{"scrolled away", `<div id=p style="overflow: auto; height: 30px"><p id=x style="margin-top: 99px">a</div>`, "", []string{"scrolled out of view in div #p"}},
	{"cut text", `<p id=x style="width: 20px; overflow: hidden; white-space: nowrap">a long line of text`, "", []string{"overflowing:", "is cut off"}},
	{"covered in spite of its z-index", `<div id=p style="transform: scale(1)"><p id=x style="position: relative; z-index: 99">a</div><div id=veil style="position: fixed; inset: 0; z-index: 1"></div>`, "",
		[]string{"\ncovered by div #veil @e", "z-index: 1)", "stacking context: div #p", "transform: scale(1)"}},
	{"in a frame", `<style>* {color: red}</style><iframe srcdoc="<style>p {top: 1px}</style><p id=x>a"></iframe>`, "top,color", []string{"p { top: 1px }", "!red", "!covered"}},
	{"secrets in addresses", `<p id=x style="cursor: url(data:,?token=hunter2), auto">a`, "", []string{"token=***", "!hunter2"}},
}

// wantInOrder checks that the parts appear one after another, and that those that start with ! do not appear.
func wantInOrder(t *testing.T, got string, parts ...string) {
	t.Helper()
	rest := got
	for _, part := range parts {
		if unwanted, ok := strings.CutPrefix(part, "!"); ok {
			wantLacks(t, got, unwanted)
		} else if _, after, found := strings.Cut(rest, part); found {
			rest = after
		} else {
			t.Errorf("%q is missing or out of order in:\n%s", part, got)
		}
	}
}

func TestInspectExplainsStyles(t *testing.T) {
	eachEngine(t, func(t *testing.T, b *rig.Browser) {
		p := open(t, b, "<body>")
		for _, c := range inspections {
			t.Run(c.name, func(t *testing.T) {
				p := p.In(t)
				show(p, c.html)
				got := p.OK("inspect", rig.Args{"selector": "#x", "properties": strings.Split(c.properties, ",")})
				wantInOrder(t, got, c.want...)
			})
		}
	})
}
