package editors

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// maxFileSize leaves room for Claude Code, which keeps history in the same file.
const maxFileSize = 64 << 20

// read parses the file. One that is missing reads as empty.
func (f File) read() (*document, error) {
	info, err := os.Stat(f.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && exists(f.Path):
		return nil, errors.New("it is a link to a file that does not exist")
	case errors.Is(err, fs.ErrNotExist):
		return parseDocument(f.Editor.syntax, "")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not an ordinary file")
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("it is larger than %d MiB", maxFileSize>>20)
	}
	content, err := os.ReadFile(f.Path)
	if err != nil {
		return nil, err
	}
	return parseDocument(f.Editor.syntax, string(content))
}

// write replaces the old content in one step. A link stays a link, and a file keeps its mode.
func (f File) write(old, content string) error {
	if !exists(f.Path) {
		if f.Global {
			return create(f.Path, content, 0o600)
		}
		return create(f.Path, content, 0o644)
	}
	target, err := filepath.EvalSymlinks(f.Path)
	if err != nil {
		return err
	}
	// Renaming over a file needs no permission to write it, so the user's wish has to be looked up.
	if info, err := os.Stat(target); err == nil && info.Mode()&0o200 == 0 {
		return errors.New("it is read-only")
	}
	// A running editor may have saved its own changes meanwhile.
	if now, err := os.ReadFile(target); err != nil || string(now) != old {
		return errors.New("another program is changing it; quit the editor")
	}
	return atomic.WriteFile(target, strings.NewReader(content))
}

func create(path, content string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700|mode|mode>>2&0o111); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, strings.NewReader(content)); err != nil {
		return err
	}
	return os.Chmod(path, mode)
}
