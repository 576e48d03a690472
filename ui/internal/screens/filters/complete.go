package filters

import (
	"maps"
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/model"
	"braid/ui/internal/session"
	"braid/ui/internal/widgets/prompt"
)

// vocabulary is the values that each key can take in this bundle.
type vocabulary map[model.Key][]string

// So many records from the cursor on, and so much of each, lend their fields to completion.
const (
	sampledRecords = 200
	sampledBytes   = 64 << 10
)

func gather(v *session.View, cursor index.Row) vocabulary {
	ix := v.Index
	words := vocabulary{model.KeyIs: {"noise"}}
	seen := map[[2]string]bool{}
	add := func(key model.Key, value string) {
		if pair := [2]string{string(key), value}; value != "" && !seen[pair] {
			seen[pair], words[key] = true, append(words[key], value)
		}
	}
	for _, node := range ix.Nodes() {
		add(model.KeyNode, ix.ShortNode(node))
	}
	for _, pod := range ix.Pods() {
		add(model.KeyNamespace, pod.Namespace)
		add(model.KeyPod, pod.Name)
		add(model.KeyUID, pod.UID)
	}
	for _, source := range ix.Sources() {
		if source.Records > 0 {
			add(model.KeySource, source.Path)
		}
	}
	for _, g := range slices.Concat(ix.All().Groups(index.ByComponent), ix.All().Groups(index.BySubsystem)) {
		add(model.KeyComponent, g.Name)
	}
	for _, g := range ix.All().Groups(index.ByContainer) {
		add(model.KeyContainer, g.Name)
	}
	for severity := range model.NumSeverities {
		name := (model.Fatal - model.Severity(severity)).String()
		add(model.KeySeverity, name)
		add(model.KeyMinSeverity, name)
	}
	reader := ix.NewReader()
	for i, at := 0, v.Rows.Rank(cursor); i < sampledRecords && at+i < v.Rows.Len(); i++ {
		start, _, _ := reader.ReadStart(v.Rows.Row(at+i), sampledBytes) // a record that is lost offers nothing
		record := start.Clone()
		for _, f := range record.Fields {
			if len(f.Value) <= longestValue {
				add(model.FieldKey(f.Key), f.Value)
			}
		}
		if i == 0 && !record.Time.IsZero() {
			add(model.KeySince, v.Spell(record.Time.Truncate(time.Second)))
			add(model.KeyUntil, v.Spell(record.Time.Truncate(time.Second).Add(time.Second)))
			add(model.KeyPattern, index.PatternID(&record))
		}
	}
	return words
}

// longestValue is the longest value of a field that is offered.
const longestValue = 80

// mostOptions is more than a line can show or a person will step through.
const mostOptions = 200

// completer offers what the query bar's Tab can complete, with counts once they are in.
type completer struct {
	words vocabulary
	counter
}

// complete offers keys for the word that ends before, or values where the word has its key.
func (c *completer) complete(before string) (start int, options []prompt.Option) {
	if strings.Count(before, `"`)%2 == 1 {
		return 0, nil
	}
	start = strings.LastIndexAny(before, " (") + 1
	earlier := strings.TrimSpace(before[:start])
	if strings.HasPrefix(before[start:], "-") {
		start++
	}
	word := before[start:]
	end := strings.IndexAny(word, ":=")
	if end < 0 {
		return start, c.keys(earlier, word)
	}
	key, known := keyOf(word[:end+1])
	if !known {
		return 0, nil
	}
	start += max(end, strings.LastIndexByte(word, ',')) + 1
	if options = c.values(earlier, key, before[start:]); len(options) == 1 && options[0].Text == before[start:] {
		return 0, nil
	}
	return start, options
}

// values offers those that start with what is typed, and then those that hold it.
func (c *completer) values(earlier string, key model.Key, typed string) []prompt.Option {
	values, counts := c.words[key], c.ask(earlier, key)
	if _, isField := key.Field(); isField && counts != nil {
		values = counts.values
	}
	typed = strings.ToLower(typed)
	var starting, holding []prompt.Option
	for _, value := range values {
		at := strings.Index(strings.ToLower(value), typed)
		if _, isField := key.Field(); at < 0 || at > 0 && len(holding) == mostOptions || isField && len(value) > longestValue {
			continue
		}
		spelt := strings.TrimPrefix(model.Term(model.KeyNode, value).String(), "node:") // quoted if need be
		if option := (prompt.Option{Text: spelt, Note: counts.figure(value)}); at == 0 {
			starting = append(starting, option)
		} else {
			holding = append(holding, option)
		}
		if len(starting) == mostOptions {
			break
		}
	}
	return append(starting, holding...)
}

// keys offers the columns, and once a letter is typed the fields too.
func (c *completer) keys(earlier, typed string) (options []prompt.Option) {
	keys := slices.Sorted(maps.Keys(c.words))
	var counts *counted
	if strings.HasPrefix(typed, string(anyField)) {
		counts = c.ask(earlier, anyField)
	}
	if counts != nil {
		keys = nil
		for _, name := range counts.values {
			keys = append(keys, model.FieldKey(name))
		}
	}
	var fields []prompt.Option
	for _, key := range keys {
		spelt := strings.TrimSuffix(model.Term(key, "x").String(), "x")
		switch name, isField := key.Field(); {
		case !strings.HasPrefix(spelt, typed):
		case !isField:
			options = append(options, prompt.Option{Text: spelt})
		case typed != "" && len(fields) < mostOptions:
			fields = append(fields, prompt.Option{Text: spelt, Note: counts.figure(name)})
		}
	}
	return append(options, fields...)
}

// keyOf asks the parser what a key such as "ns:" means, so that its spellings are known in one place.
func keyOf(spelt string) (model.Key, bool) {
	for _, value := range []string{"error", "noise", "00:00"} {
		if q, err := model.ParseQuery(spelt + value); err == nil {
			return q.Key, q.Op == model.OpTerm
		}
	}
	return "", false
}
