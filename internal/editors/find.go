package editors

import (
	"cmp"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
)

// Finding is one entry for web-bridge in an editor's file, or a file that could not be read.
type Finding struct {
	File
	// Err says why we or the editor cannot read the file, naming the line where there is one. The fields below are then empty.
	Err error
	// Command is set if the editor starts web-bridge, and URL if it connects over HTTP. URL has no query, which may hold a token.
	Command, URL string
	// CommandMissing says that Command is not a program here. It is false for one with a variable for the editor to fill in.
	CommandMissing bool
	// Port is 0 if the entry does not give it as a number.
	Port int
	// Disabled says that the entry itself is switched off.
	Disabled bool
}

// FindEntries looks at the files that apply to work in folder, an absolute path: each editor's nearest project file, then
// its global one. A file that is missing, or is sound and has no entry, gives no finding.
func FindEntries(folder string) []Finding {
	var findings []Finding
	for _, editor := range All {
		project := folder
		for !exists(filepath.Join(project, editor.ProjectFile)) && project != filepath.Dir(project) {
			project = filepath.Dir(project)
		}
		if file, err := editor.In(project); err == nil && !file.Global {
			findings = append(findings, file.findEntries(project)...)
		}
		if file, err := editor.Global(); err == nil {
			findings = append(findings, file.findEntries(folder)...)
		}
	}
	return findings
}

func (f File) findEntries(folder string) []Finding {
	if !exists(f.Path) {
		return nil
	}
	d, err := f.read()
	if err != nil {
		return []Finding{{File: f, Err: err}}
	}
	var findings []Finding
	// `claude mcp add` keeps a project's private entries in the global file.
	private := under([]string{"projects", filepath.ToSlash(folder)}, f.Editor.entryPath()...)
	for _, at := range [][]string{private, f.Editor.entryPath()} {
		if _, depth := d.walk(at); depth < len(at) && at[0] == "projects" {
			continue
		}
		found := readEntry(d, at)
		if d.err != nil {
			return []Finding{{File: f, Err: d.err}}
		}
		if found.found {
			if err := f.Editor.rejectionReason(d); err != nil {
				return []Finding{{File: f, Err: err}}
			}
			finding := found.finding(folder)
			finding.File, finding.Disabled = f, d.hasSource("false", under(at, "enabled")) || d.hasSource("true", under(at, "disabled"))
			findings = append(findings, finding)
		}
	}
	return findings
}

// hasSource reports whether the value at path is written as source.
func (d *document) hasSource(source string, path []string) bool {
	at, depth := d.walk(path)
	return depth == len(path) && d.text[at.start:at.end] == source
}

func (e entry) finding(folder string) Finding {
	if e.url != "" {
		address, err := url.Parse(e.url)
		if err != nil {
			bare, _, _ := strings.Cut(e.url, "?")
			return Finding{URL: bare}
		}
		address.User, address.RawQuery = nil, ""
		port, _ := strconv.Atoi(cmp.Or(address.Port(), map[string]string{"http": "80", "https": "443"}[address.Scheme]))
		return Finding{URL: address.String(), Port: port}
	}
	program := e.command
	if !filepath.IsAbs(program) && filepath.Base(program) != program {
		program = filepath.Join(folder, program)
	}
	missing := !strings.Contains(e.command, "$") && findProgram(program) == nil
	return Finding{Command: e.command, CommandMissing: missing, Port: e.port()}
}
