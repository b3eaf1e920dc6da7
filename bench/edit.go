package main

import "fmt"

// editTrial changes one rule as a hot update would, which moves the table below the form.
func editTrial(s *session, i int) trial {
	const edit = `window.edited ??= document.head.appendChild(document.createElement("style")); edited.textContent = "h1 { padding: %dpx }"`
	return trial{
		setUp: fmt.Sprintf(edit, 21+i),
		act:   func() (string, error) { return s.call("check_edit", nil) },
		check: func(reply string) error { return wantIn(reply, fmt.Sprintf("→ %dpx", 21+i), "moved down") },
	}
}

// loadWithBaseline loads a page that a model has used.
func loadWithBaseline(s *session, p page) error {
	if err := s.load(p.route()); err != nil {
		return err
	}
	_, err := s.call("check_edit", nil)
	return err
}

func timeCheckEdit(p page) measure {
	return func(s *session) (float64, error) {
		if err := loadWithBaseline(s, p); err != nil {
			return 0, err
		}
		return median(func(i int) (float64, error) { return s.time(editTrial(s, i)) })
	}
}

func checkEditTokens(s *session) (float64, error) {
	if err := loadWithBaseline(s, thousand); err != nil {
		return 0, err
	}
	var reply string
	t := editTrial(s, 0)
	check := t.check
	t.check = func(got string) error { reply = got; return check(got) }
	if _, err := s.time(t); err != nil {
		return 0, err
	}
	return tokens(reply)
}
