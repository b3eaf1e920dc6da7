package wire

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestDecodeNamesWhatIsWrong(t *testing.T) {
	for frame, want := range map[string]string{
		"{\"type\":\"\xff\"}":         "not valid UTF-8",
		`{"type":"hello","title":{}}`: "title cannot be a JSON object",
		`[]`:                          "not a JSON object",
		`{"type":`:                    "not a JSON object",
		`null`:                        "no type",
		`{"type":"result","value":` + strings.Repeat("[", 1e6): "not a JSON object",
	} {
		if _, err := Decode([]byte(frame)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Decode(%.40q) = %v, want %q", frame, err, want)
		}
	}
}

// What decodes can be passed on between hubs, and means the same there.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"type":"hello","role":"page","pageId":"a","resume":{"secret":"s","taken":3}}`))
	f.Add([]byte(`{"type":"result","reqId":"1","ok":true,"value":{"text":"\ud800"},"problem":{"kind":"x","elements":[{}]}}`))
	f.Add([]byte(`{"type":"journal","journal":{"document":"d","lines":[{"seq":1,"ts":1e3}]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		frame, err := Decode(data)
		if err != nil {
			return
		}
		once, err := json.Marshal(frame)
		if err != nil {
			t.Fatal(err)
		}
		again, err := Decode(once)
		if err != nil {
			t.Fatal(err)
		}
		if twice, _ := json.Marshal(again); string(once) != string(twice) {
			t.Errorf("%s became %s", once, twice)
		}
	})
}
