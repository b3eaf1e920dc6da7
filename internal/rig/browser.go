package rig

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync"
)

// The engines. Hidden is Chromium with its tabs in the background, throttled as a user's are.
const (
	Chromium = "chromium"
	Firefox  = "firefox"
	WebKit   = "webkit"
	Hidden   = "hidden"
)

// Browser is one real browser, started on first use. Only its newest tab is sure to be visible and focused.
type Browser struct {
	// Name is the engine.
	Name string
	// Flags are added to Chromium's own.
	Flags []string

	mu        sync.Mutex
	home      string
	processes []*Process
	driver    driver
}

// A driver opens tabs in a running browser.
type driver interface {
	open(url string) (*Tab, error)
	close()
}

// Tab is an open tab.
type Tab struct {
	// PageID is known at once only in the own browser.
	PageID string
	close  func() error
	// attach is nil outside Chromium.
	attach func() (context.Context, error)
}

// Open opens url in a new tab. It does not wait for the page to load.
func (b *Browser) Open(url string) (*Tab, error) {
	if strings.HasPrefix(url, "file:") && !b.isChromium() {
		return openAlone(b.Name, url)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.driver != nil {
		if tab, err := b.driver.open(url); err == nil {
			return tab, nil
		}
		b.stop() // an earlier page has hung it
	}
	if err := b.start(); err != nil {
		b.stop()
		return nil, fmt.Errorf("starting %s: %w", b.Name, err)
	}
	return b.driver.open(url)
}

// Close closes the tab, as a person would.
func (t *Tab) Close() error { return t.close() }

// CDP attaches to a Chromium tab and returns a context for chromedp.Run, Do and Call.
// Until then nothing is attached, so the tab behaves as a user's does.
func (t *Tab) CDP() (context.Context, error) {
	if t.attach == nil {
		return nil, fmt.Errorf("only %s speaks CDP", Chromium)
	}
	return t.attach()
}

// Close kills the browser. A later Open starts it again.
func (b *Browser) Close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stop()
}

func (b *Browser) start() (err error) {
	if b.home, err = os.MkdirTemp("", "wb-"+b.Name); err != nil {
		return err
	}
	if b.isChromium() {
		return b.startChromium()
	}
	return b.startOpener()
}

func (b *Browser) isChromium() bool { return b.Name == Chromium || b.Name == Hidden }

// launch starts a browser that has no driver, showing url.
func (b *Browser) launch(url string) (*Process, error) {
	switch b.Name {
	case Firefox:
		return b.launchFirefox(url)
	case WebKit:
		return b.launchWebKit(url)
	}
	return nil, fmt.Errorf("the engines are %s, %s, %s and %s", Chromium, Firefox, WebKit, Hidden)
}

// openAlone gives url a browser of its own, as no web page may open a file.
func openAlone(engine, url string) (_ *Tab, err error) {
	b := &Browser{Name: engine}
	if b.home, err = os.MkdirTemp("", "wb-"+engine); err == nil {
		_, err = b.launch(url)
	}
	if err != nil {
		b.Close()
		return nil, err
	}
	return &Tab{close: func() error { b.Close(); return nil }}, nil
}

// run starts one of the browser's programs, with all its files inside the browser's own home folder.
func (b *Browser) run(cmd *exec.Cmd, env ...string) (*Process, error) {
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.home, "TMPDIR=" + b.home, "LANG=C.UTF-8"}, env...)
	process, err := Start(cmd)
	if err == nil {
		b.processes = append(b.processes, process)
	}
	return process, err
}

func (b *Browser) stop() {
	for _, process := range b.processes {
		process.Kill()
	}
	if b.driver != nil {
		b.driver.close()
	}
	_ = os.RemoveAll(b.home)
	b.home, b.processes, b.driver = "", nil, nil
}
