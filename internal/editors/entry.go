package editors

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/web-bridge/internal/wire"
)

const tokenVariable = "WEB_BRIDGE_TOKEN"

// Launch is how an editor is to start web-bridge.
type Launch struct {
	Command string
	// Port and Token, if zero, leave those of an existing entry as they are.
	Port  int
	Token string
}

// entry is what a file says about web-bridge.
type entry struct {
	found        bool
	command, url string
	args         []string
	// portVariable is the port that the entry's own environment sets.
	portVariable string
}

func (e Editor) entryPath() []string { return []string{e.servers, entryName} }

func readEntry(d *document, at []string) entry {
	table := d.find(tableKind, at...)
	if table == nil {
		return entry{}
	}
	found := entry{
		found:   true,
		command: d.stringAt(under(at, "command")...),
		url:     cmp.Or(d.stringAt(under(at, "url")...), d.stringAt(under(at, "httpUrl")...)),
		args:    d.listAt(under(at, "args")...),
	}
	if env := d.find(tableKind, under(at, "env")...); env != nil {
		if port := cmp.Or(env.members["WEB_BRIDGE_PORT"], env.members["PORT"]); port != nil {
			found.portVariable = cmp.Or(port.text, d.text[port.start:port.end])
		}
	}
	return found
}

// port is 0 if the entry gives something other than a number, such as a variable for the editor to fill in.
func (e entry) port() int {
	given := cmp.Or(e.portVariable, strconv.Itoa(wire.DefaultPort))
	if i, prefix := flagValue(e.args, "--port"); i >= 0 {
		given = strings.TrimPrefix(e.args[i], prefix)
	}
	port, _ := strconv.Atoi(given)
	return port
}

// launcherArgs counts the leading arguments that belong to another program, such as node, npx or go, and not to us.
func (e entry) launcherArgs(command string) int {
	program := strings.TrimSuffix(path.Base(strings.ReplaceAll(e.command, `\`, "/")), ".exe")
	if e.command == "" || e.command == command || program == entryName {
		return 0
	}
	for i, arg := range e.args {
		if flag, _, _ := strings.Cut(arg, "="); slices.Contains(serverFlags, flag) {
			return i
		}
	}
	return len(e.args)
}

var serverFlags = []string{"--port", "--host", "--token", "--token-file", "--transport", "--allow-origin", "--tls-cert", "--tls-key", "--nats"}

// flagValue finds the argument that holds a flag's last value, or -1, and what precedes the value in it.
func flagValue(args []string, flag string) (index int, prefix string) {
	for i, arg := range slices.Backward(args) {
		if strings.HasPrefix(arg, flag+"=") {
			return i, flag + "="
		} else if i > 0 && args[i-1] == flag {
			return i, ""
		}
	}
	return -1, ""
}

// writeLaunch makes the entry start web-bridge, and keeps the user's other keys and flags.
func (e Editor) writeLaunch(d *document, old entry, launch Launch) {
	at := e.entryPath()
	needsType := e.typed && !old.found
	if needsType || d.stringAt(under(at, "type")...) != "" {
		d.setString("stdio", under(at, "type")...)
	}
	d.setString(launch.Command, under(at, "command")...)

	drop := old.launcherArgs(launch.Command)
	args := slices.Clone(old.args[drop:])
	if !old.found {
		// Even the default is written, as editors pass on a PORT that was meant for the user's own server.
		launch.Port = cmp.Or(launch.Port, wire.DefaultPort)
	}
	if launch.Port != 0 {
		if i, prefix := flagValue(args, "--port"); i >= 0 {
			args[i] = prefix + strconv.Itoa(launch.Port)
		} else {
			args = append(args, "--port", strconv.Itoa(launch.Port))
		}
	}
	tokenArg, prefix := flagValue(args, "--token")
	if launch.Token != "" && tokenArg >= 0 {
		args[tokenArg] = prefix + launch.Token
	}
	d.setList(drop, args, under(at, "args")...)
	if launch.Token != "" && tokenArg < 0 {
		// Other users can list a process's arguments, but not its environment.
		d.setString(launch.Token, under(at, "env", tokenVariable)...)
	}
}

// StdioSnippet is a whole configuration file that has the editor start web-bridge.
func (e Editor) StdioSnippet(launch Launch) string {
	d, _ := parseDocument(e.syntax, "")
	e.writeLaunch(d, entry{}, launch)
	return d.String()
}

// HTTPSnippet is a whole configuration file that has the editor connect to url, which ends in /mcp.
// The token may be empty. The snippet is empty if the editor's file cannot hold such an entry.
func (e Editor) HTTPSnippet(url, token string) string {
	if e.urlKey == "" {
		return ""
	}
	d, _ := parseDocument(e.syntax, "")
	at := e.entryPath()
	if e.typed {
		d.setString("http", under(at, "type")...)
	}
	d.setString(url, under(at, e.urlKey)...)
	if token != "" {
		d.setString("Bearer "+token, under(at, e.headersKey, "Authorization")...)
	}
	return d.String()
}
