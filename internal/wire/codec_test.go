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

func TestLongListsAreRefusedBeforeTheyAreDecoded(t *testing.T) {
	list := func(entry string, count int) string { return "[" + strings.Repeat(entry+",", count-1) + entry + "]" }
	for frame, fits := range map[string]bool{
		`{"type":"journal","journal":{"lines":` + list(`{"seq":1,"text":"[,\",]"}`, MaxEntries) + `}}`: true,
		`{"type":"result","value":` + list("{}", 10*MaxEntries) + `}`:                                  true,
		`{"type":"journal","journal":{"lines":` + list("{}", MaxEntries+1) + `}}`:                      false,
		`{"type":"journal","journal":{"requests":` + list("null", MaxEntries+1) + `,"requests":[]}}`:   false,
		`{"type":"result","value":[1],"problem":{"elements":` + list("{}", MaxEntries+1) + `}}`:        false,
	} {
		if _, err := Decode([]byte(frame)); fits != (err == nil) || !fits && !strings.Contains(err.Error(), "the limit is 5000") {
			t.Errorf("%.60s: %v", frame, err)
		}
	}
}
