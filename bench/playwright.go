package main

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"regexp"

	"example.com/web-bridge/internal/rig"
)

func playwright(name string, flags ...string) *contender {
	return &contender{
		name: name, ref: regexp.MustCompile(`\[ref=(\w+)\]`),
		command: func(s *session) (*exec.Cmd, error) {
			browser := append(asRoot("--no-sandbox"), "--headless", "--isolated", "--executable-path", chromiumScript)
			if !s.startsBrowser {
				browser = []string{"--cdp-endpoint", s.browser.DebugURL()}
			}
			return s.peerCommand(".bin/playwright-mcp", append(browser, flags...)...), nil
		},
		open: func(s *session, url string) (string, error) {
			if _, err := s.call("browser_navigate", rig.Args{"url": url}); err != nil {
				return "", err
			}
			return s.snapshot(s)
		},
		quit: func(s *session) { _, _ = s.call("browser_close", rig.Args{}) },
		eval: func(s *session, code string) (string, error) {
			return s.call("browser_evaluate", rig.Args{"function": "() => " + code})
		},
		screenshot: func(s *session) ([]byte, error) { return s.image("browser_take_screenshot", rig.Args{"scale": "css"}) },
		snapshot:   func(s *session) (string, error) { return s.call("browser_snapshot", rig.Args{}) },
		find:       func(s *session, text string) (string, error) { return s.call("browser_find", rig.Args{"text": text}) },
		click: func(s *session, target string) (string, error) {
			return s.call("browser_click", rig.Args{"target": target})
		},
		fill: func(s *session, target, text string) (string, error) {
			return s.call("browser_type", rig.Args{"target": target, "text": text})
		},
		submit: func(s *session, target, text string, _ bool) (string, error) {
			return s.call("browser_type", rig.Args{"target": target, "text": text, "submit": true})
		},
		todoBatch: func(s *session) (string, error) {
			list, _ := json.Marshal(todos)
			code := fmt.Sprintf("for (const todo of %s) { await page.fill(%[2]q, todo); await page.press(%[2]q, 'Enter') }", list, newTodo.selector)
			for _, e := range todoClicks {
				code += fmt.Sprintf("await page.click(%q);", e.selector)
			}
			return s.call("browser_run_code_unsafe", rig.Args{"code": "async (page) => {" + code + "return page.innerText('ul') }"})
		},
	}
}
