package bidi

import (
	"errors"
	"fmt"
	"unicode/utf8"

	"example.com/web-bridge/internal/wire"
)

// namedKeys are the private characters that stand for keys: https://w3c.github.io/webdriver/#keyboard-actions
var namedKeys = map[string]rune{
	"Help": 0xE002, "Backspace": 0xE003, "Tab": 0xE004, "Clear": 0xE005, "Enter": 0xE006,
	"Shift": 0xE008, "Control": 0xE009, "Alt": 0xE00A, "Pause": 0xE00B, "Escape": 0xE00C,
	"PageUp": 0xE00E, "PageDown": 0xE00F, "End": 0xE010, "Home": 0xE011,
	"ArrowLeft": 0xE012, "ArrowUp": 0xE013, "ArrowRight": 0xE014, "ArrowDown": 0xE015, "Insert": 0xE016, "Delete": 0xE017,
	"F1": 0xE031, "F2": 0xE032, "F3": 0xE033, "F4": 0xE034, "F5": 0xE035, "F6": 0xE036,
	"F7": 0xE037, "F8": 0xE038, "F9": 0xE039, "F10": 0xE03A, "F11": 0xE03B, "F12": 0xE03C, "Meta": 0xE03D,
}

func keyAction(kind string, stroke *wire.Stroke) (action, error) {
	if stroke == nil {
		return action{}, errors.New("a key needs a stroke")
	}
	value := stroke.Key
	if named, ok := namedKeys[value]; ok {
		value = string(named)
	} else if utf8.RuneCountInString(value) != 1 {
		return action{}, fmt.Errorf("in Firefox, BiDi has no key %s", value)
	}
	return action{"keyboard", object{"type": kind, "value": value}}, nil
}
