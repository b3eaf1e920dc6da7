package e2e

import (
	"fmt"
	"testing"

	"example.com/web-bridge/internal/rig"
)

// The other tests prove something about hidden tabs only if the rig's are really hidden, and the rest really shown.
func TestBrowsersShowAndHideTabs(t *testing.T) {
	eachTaggedEngineAndHidden(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		want, waitMs := "visible focus=true frames=true timers=true", 30000
		if b.Name == rig.Hidden {
			want, waitMs = "hidden focus=false frames=false timers=false", 900
		}
		site := siteWithTag(t, "")
		report := listenOn(site, "/report")
		openTab(t, b, site.Page("/", fmt.Sprintf(`<script>
			const runs = (schedule) => new Promise(async (done) => {
				setTimeout(done, %d, false);
				for (let i = 0; i < 10; i++) await new Promise(schedule);
				done(true);
			});
			onload = async () => {
				const [frames, timers] = await Promise.all([runs((f) => requestAnimationFrame(f)), runs((f) => setTimeout(f, 20))]);
				const body = document.visibilityState + " focus=" + document.hasFocus() + " frames=" + frames + " timers=" + timers;
				fetch("/report", { method: "POST", body });
			};
		</script>`, waitMs)))
		wantEqual(t, eventually(t, report.String, "timers"), want)
	})
}
