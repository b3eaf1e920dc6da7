package rig

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// HubOptions says how to start a hub. The zero value is stdio on a free port, with no token.
type HubOptions struct {
	HTTP  bool
	Token string
	// Port is a free one if empty.
	Port string
	// Home holds the hub's state. It is a new folder if empty; hubs that are to share a port share it too.
	Home string
	// Dir is the working folder.
	Dir       string
	Args, Env []string
}

// Hub is a running web-bridge, and an editor connected to it.
type Hub struct {
	*Process
	*Client
	// URL is http://127.0.0.1:PORT.
	URL, Port, Home string
	options         HubOptions
}

// Command prepares the built binary, with home as its home folder and none of the caller's settings.
func Command(home string, args ...string) (*exec.Cmd, error) {
	binary, err := Binary()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(binary, args...)
	cmd.Env = []string{"HOME=" + home, "PATH=" + os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0", "WEB_BRIDGE_BROWSER_PATH=" + Path("internal", "rig", "own-chromium.sh")}
	cmd.Env = append(cmd.Env, "WEB_BRIDGE_FIREFOX_PATH="+Path("internal", "rig", "own-firefox.sh"))
	return cmd, nil
}

// Listening matches the line that a hub logs once it serves, and captures its address.
const Listening = `msg=listening url="?(https?://[^\s"]+)`

// StartHub starts a hub and connects the official Go MCP client to it.
func StartHub(options HubOptions) (*Hub, error) {
	h := &Hub{options: options, Home: options.Home, Port: options.Port}
	if err := h.start(); err != nil {
		return nil, errors.Join(err, h.Close())
	}
	return h, nil
}

func (h *Hub) start() (err error) {
	if h.Home == "" {
		// The name is short because the path of a socket inside it may have about 100 bytes.
		if h.Home, err = os.MkdirTemp("", "wb"); err != nil {
			return err
		}
	}
	cmd, err := Command(h.Home, h.arguments()...)
	if err != nil {
		return err
	}
	cmd.Dir, cmd.Env = h.options.Dir, append(cmd.Env, h.options.Env...)
	var stdio mcp.IOTransport
	if stdio.Writer, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if stdio.Reader, err = cmd.StdoutPipe(); err != nil {
		return err
	}
	if h.Process, err = Start(cmd); err != nil {
		return err
	}
	// A process given a port may be joining the hub that has it, and then does not listen.
	if h.Port == "" || h.options.HTTP {
		if h.URL, err = h.Await(Listening); err != nil {
			return err
		}
		address, err := url.Parse(h.URL)
		if err != nil {
			return err
		}
		h.Port = address.Port()
	}
	h.URL = "http://127.0.0.1:" + h.Port
	if h.options.HTTP {
		h.Client, err = ConnectHTTP(h.URL+"/mcp", h.options.Token)
	} else {
		h.Client, err = Connect(context.Background(), &stdio)
	}
	if err != nil {
		return fmt.Errorf("%w\n%s", err, &h.Log)
	}
	return nil
}

func (h *Hub) arguments() []string {
	args := []string{"--port", "0"}
	if h.Port != "" {
		args[1] = h.Port
	}
	if h.options.HTTP {
		args = append(args, "--transport", "http")
	}
	if h.options.Token != "" {
		args = append(args, "--token", h.options.Token)
	}
	return slices.Concat(args, h.options.Args)
}

// Tag is a bare script tag for this hub.
func (h *Hub) Tag() string {
	src := h.URL + "/client.js"
	if h.options.Token != "" {
		src += "?token=" + url.QueryEscape(h.options.Token)
	}
	return `<script src="` + src + `"></script>`
}

var crash = regexp.MustCompile(`WARNING: DATA RACE|panic|fatal error:`)

// Crashed is an error if the hub has logged a data race or a panic.
func (h *Hub) Crashed() error {
	if log := h.Log.String(); crash.MatchString(log) {
		return fmt.Errorf("the hub raced or panicked:\n%s", log)
	}
	return nil
}

// Stop kills the hub and keeps its state, for Restart. It returns what Crashed does.
func (h *Hub) Stop() error {
	if h.Process == nil {
		return nil
	}
	h.Kill()
	if h.Client != nil {
		_ = h.Session.Close()
	}
	return h.Crashed()
}

// Restart stops the hub if it runs, and starts it again on the same port.
func (h *Hub) Restart() error {
	if err := h.Stop(); err != nil {
		return err
	}
	return h.start()
}

// Close stops the hub and removes the home folder that StartHub made.
func (h *Hub) Close() error {
	err := h.Stop()
	if h.options.Home == "" {
		err = errors.Join(err, os.RemoveAll(h.Home))
	}
	return err
}
