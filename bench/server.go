package main

import (
	"encoding/json"
	"errors"
	"strings"
	"time"

	"example.com/web-bridge/bench/drive"
)

func toolListTokens(s *session) (float64, error) {
	var shown []any // What an editor passes to the model.
	for tool, err := range s.client.Session.Tools(s.ctx, nil) {
		if err != nil {
			return 0, err
		}
		shown = append(shown, map[string]any{"name": tool.Name, "description": tool.Description, "inputSchema": tool.InputSchema})
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(shown); err != nil {
		return 0, err
	}
	return tokens(text.String())
}

func timeStart(s *session) (float64, error) {
	return median(func(int) (float64, error) {
		cmd, err := s.command(s)
		if err != nil {
			return 0, err
		}
		start := time.Now()
		process, client, err := serve(s.ctx, cmd)
		if err != nil {
			return 0, err
		}
		defer process.Kill()
		list, err := client.Session.ListTools(s.ctx, nil)
		if err == nil && len(list.Tools) == 0 {
			err = errors.New("the tool list is empty")
		}
		return millisecondsSince(start), err
	})
}

// peakMemory is that of the server and its daemon, without the browser.
func peakMemory(s *session) (float64, error) {
	if err := s.load(small.route()); err != nil {
		return 0, err
	}
	peak, err := drive.Memory(s.server.Cmd.Process.Pid, "VmHWM")
	if err != nil || s.daemon == nil {
		return peak, err
	}
	pid, err := s.daemon()
	if err != nil {
		return 0, err
	}
	daemon, err := drive.Memory(pid, "VmHWM")
	return peak + daemon, err
}
