package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/pflag"
)

// TestReleasedFlagsStay wants each flag of the release, with its short form, type and default.
func TestReleasedFlagsStay(t *testing.T) {
	root := newRoot()
	current := map[string]bool{}
	for _, cmd := range append(root.Commands(), root) {
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			// A flag may gain a short form.
			for _, short := range []string{"", f.Shorthand} {
				current[strings.Join([]string{cmd.Name(), f.Name, short, f.Value.Type(), f.DefValue}, ",")] = true
			}
		})
	}
	released, err := os.ReadFile("../../testdata/release/flags.csv")
	check(t, err)
	for _, flag := range strings.Fields(string(released))[1:] {
		if !current[flag] {
			t.Errorf("the released flag %s is gone or has changed", flag)
		}
	}
}

// keys PATH:TYPE... wants those keys in the JSON that the last command wrote. The items of a list share its path.
func keys(ts *testscript.TestScript, _ bool, want []string) {
	found := map[string]bool{}
	var walk func(path string, value any)
	walk = func(path string, value any) {
		kind := fmt.Sprintf("%T", value)
		switch value := value.(type) {
		case map[string]any:
			kind = "object"
			for key, member := range value {
				walk(strings.TrimPrefix(path+"."+key, "."), member)
			}
		case []any:
			kind = "list"
			for _, item := range value {
				walk(path, item)
			}
		case float64:
			kind = "number"
		case nil:
			kind = "null"
		}
		found[path+":"+kind] = true
	}
	for decoder := json.NewDecoder(strings.NewReader(ts.ReadFile("stdout"))); decoder.More(); {
		var value any
		ts.Check(decoder.Decode(&value))
		walk("", value)
	}
	for _, key := range want {
		if !found[key] {
			ts.Fatalf("the JSON has no %s", key)
		}
	}
}
