package e2e

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"example.com/web-bridge/internal/rig"
)

// sibling starts another editor's process on the hub's port.
func (h hub) sibling(options rig.HubOptions) hub {
	h.t.Helper()
	options.Port, options.Home = h.Port, h.Home
	return startHub(h.t, options)
}

// shell runs a subcommand against the hub, and returns all that it printed and its exit status.
func (h hub) shell(args ...string) (string, int) {
	h.t.Helper()
	return runCommand(h.t, h.Home, append(args, "--port", h.Port)...)
}

func runCommand(t *testing.T, home string, args ...string) (string, int) {
	t.Helper()
	cmd, err := rig.Command(home, args...)
	must(t, err)
	cmd.Dir = home
	output, err := cmd.CombinedOutput()
	if !errors.As(err, new(*exec.ExitError)) {
		must(t, err)
	}
	return string(output), cmd.ProcessState.ExitCode()
}

func TestEditorsShareAHubAndOutliveItsOwner(t *testing.T) {
	eachTaggedEngineAndHidden(t, func(t *testing.T, b *rig.Browser) {
		t.Parallel()
		first := startHub(t, rig.HubOptions{})
		second, third := first.sibling(rig.HubOptions{}), first.sibling(rig.HubOptions{})
		p := first.Open(b, `<button onclick="this.textContent++">0</button><script>console.log("from the start")</script>`)
		click := rig.Args{"selector": refNumber.FindString(p.OK("snapshot", nil))}
		wantContains(t, second.On("").OK("click", click), `"1"`)

		must(t, first.Stop()) // killed
		wantContains(t, second.On(p.ID).OK("click", click), `"2"`)
		wantContains(t, third.On("").OK("click", click), `"3"`)

		owner, last := second, third
		if strings.Contains(third.Log.String(), "msg=listening") {
			owner, last = third, second
		}
		wantLacks(t, last.Log.String(), "msg=listening")
		must(t, owner.Session.Close()) // quits, as its input ends
		<-owner.Exited
		wantContains(t, last.On(p.ID).OK("click", click), `"4"`)
		wantEqual(t, strings.Count(last.On(p.ID).OK("get_console", nil), "from the start"), 1)
	})
}

func TestHubsOnFreePortsLeaveNoFiles(t *testing.T) {
	t.Parallel()
	running := startHub(t, rig.HubOptions{})
	must(t, startHub(t, rig.HubOptions{Home: running.Home}).Stop()) // killed
	last := startHub(t, rig.HubOptions{Home: running.Home})
	must(t, last.Session.Close())
	<-last.Exited
	folder := filepath.Join(running.Home, ".web-bridge")
	left, _ := fs.Glob(os.DirFS(folder), "*")
	wantEqual(t, strings.Join(left, " "), running.Port+".lock "+running.Port+".sock")
}

func TestACallIsNotRepeatedWhenTheOwnerDies(t *testing.T) {
	owner := startHub(t, rig.HubOptions{})
	follower := owner.sibling(rig.HubOptions{})
	sim := joinSim(t, owner.URL, rig.Frame{PageID: "sim"})
	finish := startEval(t.Context(), follower.Client, rig.Args{"code": "1"})
	nextFrame(t, sim)
	must(t, owner.Stop())
	wantContains(t, finish().Text, "outcome is unknown")
}

func TestAStrangerOnThePortIsNamedAndToldNothing(t *testing.T) {
	stranger, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer stranger.Close()
	var heard atomic.Int64
	go func() {
		for conn, err := stranger.Accept(); err == nil; conn, err = stranger.Accept() {
			n, _ := conn.Read(make([]byte, 1))
			heard.Add(int64(n))
			_ = conn.Close()
		}
	}()
	h := startHub(t, rig.HubOptions{Port: fmt.Sprint(stranger.Addr().(*net.TCPAddr).Port), Token: testToken})
	h.On("").Fails("list_pages", nil, "port "+h.Port+" is in use by another program", "keeps trying")
	for _, args := range [][]string{{"call", "list_pages"}, {"doctor"}, {"--transport", "http"}} {
		output, status := h.shell(args...)
		wantContains(t, output, "in use by another program")
		wantEqual(t, status, 1)
	}
	wantEqual(t, heard.Load(), 0)

	must(t, stranger.Close())
	eventually(t, func() string { return h.On("").Call("list_pages", nil).Text }, "No page is connected")
}

func TestAProcessThatDiffersSaysWhichToRestart(t *testing.T) {
	owner := startHub(t, rig.HubOptions{})
	process := fmt.Sprint("process ", owner.Cmd.Process.Pid)
	owner.sibling(rig.HubOptions{Token: testToken}).On("").Fails("list_pages", nil, "the hub has none", process)
	wantContains(t, owner.sibling(rig.HubOptions{Args: []string{"--allow-origin", "https://a.test"}}).List(), "--allow-origin has no effect", process)
	output, _ := owner.shell("--transport", "http")
	wantContains(t, output, "another web-bridge", process)
}
