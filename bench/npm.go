package main

import (
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"example.com/web-bridge/internal/rig"
)

// installPeers installs what package-lock.json pins, unless that is done.
func installPeers() error {
	if err := exec.Command("node", "-e", "process.exit(parseInt(process.versions.node) < 24 ? 1 : 0)").Run(); err != nil {
		return fmt.Errorf("the peers need Node 24 or later on PATH: %w", err)
	}
	if exec.Command("npm", "ls", "--prefix", rig.Path("bench")).Run() == nil {
		return nil
	}
	install := exec.Command("npm", "ci", "--prefix", rig.Path("bench"), "--ignore-scripts", "--no-audit", "--no-fund")
	install.Stdout, install.Stderr = os.Stderr, os.Stderr
	return install.Run()
}

// peerCommand runs a file of bench/node_modules, with its files in the session's folder and its reporting off.
func (s *session) peerCommand(file string, args ...string) *exec.Cmd {
	cmd := exec.Command(rig.Path("bench", "node_modules", file), args...)
	cmd.Dir = s.home
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + s.home, "TMPDIR=" + s.home,
		"CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS=1", "AGENT_BROWSER_NO_VERSION_CHECK=1",
	}
	if s.startsBrowser {
		cmd.Env = append(cmd.Env, "AGENT_BROWSER_EXECUTABLE_PATH="+chromiumScript)
	} else {
		cmd.Env = append(cmd.Env, "AGENT_BROWSER_CDP="+s.browser.DebugURL())
	}
	return cmd
}

// tokens counts a text's o200k tokens.
func tokens(text string) (float64, error) {
	cmd := exec.Command("node", "--input-type=module", "-e", `
		import { readFileSync } from "node:fs";
		import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
		process.stdout.write(String(countTokens(readFileSync(0, "utf8"))));`)
	cmd.Dir, cmd.Stdin, cmd.Stderr = rig.Path("bench"), strings.NewReader(text), os.Stderr
	count, err := cmd.Output()
	if err != nil {
		return 0, fmt.Errorf("counting tokens: %w", err)
	}
	return strconv.ParseFloat(string(count), 64)
}
