package e2e

import (
	"strings"
	"testing"

	"example.com/web-bridge/internal/rig"
)

const blankPage = "The page is blank after an uncaught error: "

func TestAReplyOpensBySayingThatThePageIsBlankAfterAnError(t *testing.T) {
	h := startHub(t, rig.HubOptions{})
	other := h.sibling(rig.HubOptions{})
	eachEngine(t, func(t *testing.T, b *rig.Browser) {
		p := hub{h.Hub, t}.Open(b, `<noscript>Enable it</noscript><p hidden>Later</p><div id=root style="min-height:100vh;background:#eee">
			<button onclick="throw Error('harmless')">Slip</button><button onclick="root.replaceChildren(); throw Error('no user')">Crash</button></div>`)
		wantLacks(t, p.OK("click", rig.Args{"selector": "text=Slip"}), blankPage)
		replies := []string{
			p.OK("click", rig.Args{"selector": "text=Crash"}),
			p.OK("snapshot", nil),
			p.OK("get_console", nil),
			p.Fails("eval_js", rig.Args{"code": "null.x"}),
			p.Fails("inspect", rig.Args{"selector": "#none"}),
			hub{other.Hub, t}.On(p.ID).OK("get_text", nil),
		}
		for _, reply := range replies {
			first, _, _ := strings.Cut(reply, "\n")
			wantContains(t, first, blankPage, "no user")
		}
		for _, content := range []string{"Back", "<canvas></canvas>", "<div><template shadowrootmode=open>Back</template></div>"} {
			wantEqual(t, p.OK("eval_js", rig.Args{"code": "root.setHTMLUnsafe(`" + content + "`); 1"}), "1")
		}
		wantContains(t, p.OK("act", acting(step{"action": "navigate", "url": "reload"})), "Crash")
		wantEqual(t, p.OK("eval_js", rig.Args{"code": "root.remove(); 1"}), "1")
	})
}
