package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"

	"example.com/web-bridge/internal/rig"
)

func devToolsCommand(flags ...string) func(*session) (*exec.Cmd, error) {
	return func(s *session) (*exec.Cmd, error) {
		common := append(asRoot("--chromeArg=--no-sandbox"), "--headless", "--isolated", "--executablePath", chromiumScript)
		if !s.startsBrowser {
			common = []string{"--wsEndpoint", s.browser.DebugURL()}
		}
		common = append(common, "--no-usage-statistics", "--no-performance-crux")
		return s.peerCommand(".bin/chrome-devtools-mcp", append(common, flags...)...), nil
	}
}

func devTools() *contender {
	call := func(s *session, tool string, args rig.Args) (string, error) {
		if s.pageID == 0 {
			list, err := s.call("list_pages", rig.Args{})
			if err != nil {
				return "", err
			}
			if match := regexp.MustCompile(`(?m)^(\d+):`).FindStringSubmatch(list); match != nil {
				s.pageID, _ = strconv.Atoi(match[1])
			}
		}
		args["pageId"] = s.pageID
		return s.call(tool, args)
	}
	click := func(s *session, target string) (string, error) { return call(s, "click", rig.Args{"uid": target}) }
	return &contender{
		name: "DevTools", command: devToolsCommand(), ref: regexp.MustCompile(`uid=(\w+)`), refsOnly: true,
		eval: func(s *session, code string) (string, error) {
			return call(s, "evaluate_script", rig.Args{"function": "() => " + code, "waitForStableDom": false})
		},
		open: func(s *session, url string) (string, error) {
			if _, err := call(s, "navigate_page", rig.Args{"type": "url", "url": url}); err != nil {
				return "", err
			}
			return s.snapshot(s)
		},
		emulate: func(s *session, width, height int, colorScheme string) (string, error) {
			return call(s, "emulate", rig.Args{"viewport": fmt.Sprintf("%dx%dx1", width, height), "colorScheme": colorScheme})
		},
		screenshot: func(s *session) ([]byte, error) { return s.image("take_screenshot", rig.Args{"pageId": s.pageID}) },
		snapshot:   func(s *session) (string, error) { return call(s, "take_snapshot", rig.Args{}) },
		click:      click,
		fill: func(s *session, target, text string) (string, error) {
			return call(s, "fill", rig.Args{"uid": target, "value": text})
		},
		submit: func(s *session, target, text string, again bool) (string, error) {
			if !again {
				if _, err := click(s, target); err != nil {
					return "", err
				}
			}
			return call(s, "type_text", rig.Args{"text": text, "submitKey": "Enter"})
		},
	}
}

func devToolsSlim() *contender {
	return &contender{
		name: "DevTools, slim", command: devToolsCommand("--slim"),
		eval: func(s *session, code string) (string, error) { return s.call("evaluate", rig.Args{"script": code}) },
		screenshot: func(s *session) ([]byte, error) {
			return s.readSavedImage(func(path string) (string, error) { return s.call("screenshot", rig.Args{"filePath": path}) })
		},
	}
}

// readSavedImage returns a screenshot that a peer writes to a file.
func (s *session) readSavedImage(save func(path string) (string, error)) ([]byte, error) {
	path := filepath.Join(s.home, "screenshot.png")
	if _, err := save(path); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
