package jsonwalk

import (
	"encoding/json"
	"fmt"
	"testing"
)

func TestWalk(t *testing.T) {
	for text, want := range map[string]string{
		`{"a":1, "b" : "x\"\u00e9", "c":{"d":[1,"]"]},} tail`: `a=1 b=x"é c={"d":[1,"]"]} closed`,
		`[1, "x", {"a":null}]`:                                `=1 =x ={"a":null} closed`,
		`{"a":1,"b":{"c":2`:                                   `a=1 cut at b={"c":2`,
		`[{"a":1},"hal`:                                       `={"a":1} cut at ="hal`,
		`{}`:                                                  `closed`,
		`plain`:                                               `cut at =`,
	} {
		w, got := Members([]byte(text)), ""
		if text[0] == '[' {
			w = Items([]byte(text))
		}
		for w.Next() {
			got += fmt.Sprintf("%s=%s ", w.Key, w.Text())
		}
		if key, value := w.CutOff(); w.Closed() {
			got += "closed"
		} else {
			got += fmt.Sprintf("cut at %s=%s", key, value)
		}
		if got != want {
			t.Errorf("%s\n got: %s\nwant: %s", text, got, want)
		}
	}
}

func TestFind(t *testing.T) {
	object := []byte(`{"log":{"file":"a"},"log.level":"b","k":{"app.io/name":"c"},"s":"{\"x\":1}"}`)
	for path, want := range map[string]string{"log.file": "a", "log.level": "b", "k.app.io/name": "c", "s.x": "", "lo": ""} {
		if m, found := Find(object, path); m.Text() != want || found != (want != "") {
			t.Errorf("%s is %q, want %q", path, m.Text(), want)
		}
	}
}

// FuzzWalk checks the walker against encoding/json wherever that accepts the text.
func FuzzWalk(f *testing.F) {
	f.Add([]byte(`{"a":"x\n\ud83d\ude42","b":[1,{"c":"}"}],"d":-1.5e+3}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		keys := map[string]bool{}
		m := Members(text)
		for m.Next() {
			keys[string(AppendUnescaped(nil, m.Key))] = true
		}
		m.CutOff()
		m.Rest()
		var want map[string]json.RawMessage
		if json.Unmarshal(text, &want) == nil && text[0] == '{' && (!m.Closed() || len(keys) < len(want)) {
			t.Errorf("%d keys, want %d", len(keys), len(want))
		}
	})
}
