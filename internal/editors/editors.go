// Package editors reads and writes web-bridge's entry in the configuration files of AI editors.
//
// A file is never decoded and written out again. Each change is a splice at a position that a parser gave,
// so every other byte stays as the user left it.
package editors

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// entryName is the name of our entry among an editor's servers, and of the program.
const entryName = "web-bridge"

// Editor is one editor, and the shape of its configuration.
type Editor struct {
	// Name is what `install` takes, and Title is what people call it.
	Name, Title string
	// ProjectFile is relative to a project's folder, with slashes. It is empty if the editor has none.
	ProjectFile string
	// Next tells the user how to make the editor take up a new entry, and Trust what a project's file needs besides.
	Next, Trust string

	globalFile func() (string, error)
	syntax     syntax
	// servers is the top-level key that holds the entries.
	servers string
	// refuses lists what the editor does not accept in its JSON, although we keep it.
	refuses []string
	// typed editors want each entry's transport as its type.
	typed bool
	// urlKey and headersKey name the fields of an HTTP entry. They are empty if the file cannot hold one.
	urlKey, headersKey string
}

// All lists the editors that `install` knows.
var All = []Editor{
	{
		Name: "claude-code", Title: "Claude Code", ProjectFile: ".mcp.json",
		Next: "Restart Claude Code.", Trust: "Approve web-bridge when it asks.",
		globalFile: inHome("CLAUDE_CONFIG_DIR", "", ".claude.json"),
		refuses:    []string{comment, trailingComma},
		syntax:     jsonSyntax{}, servers: "mcpServers", typed: true, urlKey: "url", headersKey: "headers",
	},
	{
		Name: "claude-desktop", Title: "Claude Desktop",
		Next:       "Quit Claude Desktop and start it again; closing its window is not enough.",
		globalFile: claudeDesktopFile,
		refuses:    []string{byteOrderMark, comment, trailingComma},
		syntax:     jsonSyntax{}, servers: "mcpServers",
	},
	{
		Name: "cursor", Title: "Cursor", ProjectFile: ".cursor/mcp.json",
		Next: "Restart Cursor.", Trust: "Switch web-bridge on in its MCP settings.",
		globalFile: inHome("", "", ".cursor/mcp.json"),
		syntax:     jsonSyntax{}, servers: "mcpServers", urlKey: "url", headersKey: "headers",
	},
	{
		Name: "vscode", Title: "VS Code", ProjectFile: ".vscode/mcp.json",
		Next:       `In VS Code, run "MCP: List Servers" and start web-bridge.`,
		globalFile: func() (string, error) { return inAppData("Code/User/mcp.json") },
		syntax:     jsonSyntax{}, servers: "servers", typed: true, urlKey: "url", headersKey: "headers",
	},
	{
		Name: "codex", Title: "Codex", ProjectFile: ".codex/config.toml",
		Next: "Restart Codex.", Trust: "Trust this folder when it asks, or it ignores the file.",
		globalFile: inHome("CODEX_HOME", ".codex", "config.toml"),
		syntax:     tomlSyntax{}, servers: "mcp_servers", urlKey: "url", headersKey: "http_headers",
	},
	{
		Name: "gemini", Title: "Gemini CLI", ProjectFile: ".gemini/settings.json",
		Next:       "Restart Gemini CLI. It starts servers only in a folder that you trust.",
		globalFile: inHome("GEMINI_CLI_HOME", "", ".gemini/settings.json"),
		refuses:    []string{byteOrderMark, trailingComma},
		syntax:     jsonSyntax{}, servers: "mcpServers", urlKey: "httpUrl", headersKey: "headers",
	},
}

// Names lists the name of each editor.
func Names() []string {
	var names []string
	for _, editor := range All {
		names = append(names, editor.Name)
	}
	return names
}

// Named finds an editor by its name.
func Named(name string) (Editor, error) {
	for _, editor := range All {
		if strings.EqualFold(editor.Name, name) {
			return editor, nil
		}
	}
	return Editor{}, fmt.Errorf("%q is not an editor that install knows; choose one of %s", name, strings.Join(Names(), ", "))
}

// File is one configuration file of an editor. It need not exist.
type File struct {
	Editor Editor
	Path   string
	// Global files serve every project. The others may be committed.
	Global bool
}

// Global is the editor's file for every project.
func (e Editor) Global() (File, error) {
	path, err := e.globalFile()
	if err != nil {
		return File{}, fmt.Errorf("cannot find the settings of %s: %w", e.Title, err)
	}
	return File{Editor: e, Path: path, Global: true}, nil
}

// In is the editor's file for the project in folder, or its global one if it has no other.
func (e Editor) In(folder string) (File, error) {
	path := filepath.Join(folder, e.ProjectFile)
	if global, err := e.Global(); e.ProjectFile == "" || global.Path == path {
		return global, err
	}
	return File{Editor: e, Path: path}, nil
}

// inHome locates a file in a folder under the home folder, or in the folder that the editor's own variable names.
func inHome(variable, folder, file string) func() (string, error) {
	return func() (string, error) {
		if moved := os.Getenv(variable); moved != "" {
			return filepath.Abs(filepath.Join(moved, file))
		}
		home, err := os.UserHomeDir()
		return filepath.Join(home, folder, file), err
	}
}

func inAppData(file string) (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, file), err
}

// claudeDesktopFile allows for Windows giving a packaged app its own copy of the application data folder.
// The app sees a file there if there is one, and otherwise the ordinary one.
func claudeDesktopFile() (string, error) {
	const file = "Claude/claude_desktop_config.json"
	ordinary, err := inAppData(file)
	local := os.Getenv("LOCALAPPDATA")
	if err != nil || local == "" {
		return ordinary, err
	}
	packaged := filepath.Join(local, "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming")
	if !exists(packaged) {
		return ordinary, nil
	}
	if packaged = filepath.Join(packaged, file); exists(ordinary) && !exists(packaged) {
		return ordinary, nil
	}
	return packaged, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
