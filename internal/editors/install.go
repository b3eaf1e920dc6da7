package editors

import (
	"errors"
	"fmt"
)

// Outcome is what Install did.
type Outcome struct {
	// Existed says that the file had an entry, and Changed that the file was written.
	Existed, Changed bool
	// Command and Port are the entry's now. Port is 0 if the entry does not give it as a number.
	Command string
	Port    int
	// Replaced is the command that the entry had, with the arguments that went with it, if it was another.
	Replaced []string
	// Objection is why the editor will not read the file, for something that was in it before.
	Objection error
}

// Install adds web-bridge to the file, or brings its entry up to date. After an error the file is as it was.
func (f File) Install(launch Launch) (Outcome, error) {
	if launch.Token != "" && !f.Global {
		return Outcome{}, errors.New("a project's file may be committed, so it gets no token; add --global, or leave out --token")
	}
	d, err := f.read()
	if err != nil {
		return Outcome{}, f.errNotChanged(err)
	}
	old := d.String()
	outcome, err := f.Editor.install(d, launch)
	if err == nil && outcome.Changed {
		err = f.write(old, d.String())
	}
	if err != nil {
		return Outcome{}, f.errNotChanged(err)
	}
	return outcome, nil
}

func (f File) errNotChanged(cause error) error {
	return fmt.Errorf("%s: %w\nThe file was not changed. Mend that and try again, or add what --print shows by hand", f.Path, cause)
}

func (e Editor) install(d *document, launch Launch) (Outcome, error) {
	before := d.text
	old := readEntry(d, e.entryPath())
	if d.err != nil {
		return Outcome{}, d.err
	}
	if old.url != "" {
		at, _ := d.walk(e.entryPath())
		return Outcome{}, errorAt(d.text, at.start, "web-bridge is already there, over HTTP; to have the editor start it instead, remove that entry")
	}
	// A team shares a bare name, which each member's PATH resolves.
	if old.command == entryName && e.ProjectFile != "" && sameProgram(entryName, launch.Command) {
		launch.Command = entryName
	}
	e.writeLaunch(d, old, launch)
	outcome := Outcome{Existed: old.found, Changed: d.text != before, Command: launch.Command, Port: readEntry(d, e.entryPath()).port()}
	if old.command != "" && old.command != launch.Command {
		outcome.Replaced = append([]string{old.command}, old.args[:old.launcherArgs(launch.Command)]...)
	}
	outcome.Objection = e.rejectionReason(d)
	return outcome, d.err
}
