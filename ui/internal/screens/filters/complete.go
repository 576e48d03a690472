package filters

import (
	"slices"
	"strings"
	"time"

	"braid/index"
	"braid/model"
	"braid/ui/internal/session"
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
		const longestValue = 80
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

// mostOptions is more than a line can show or a person will step through.
const mostOptions = 200

// complete offers keys for the word that ends before, or values where the word has its key.
func (words vocabulary) complete(before string) (start int, options []string) {
	if strings.Count(before, `"`)%2 == 1 {
		return 0, nil
	}
	start = strings.LastIndexAny(before, " (") + 1
	if strings.HasPrefix(before[start:], "-") {
		start++
	}
	word := before[start:]
	end := strings.IndexAny(word, ":=")
	if end < 0 {
		return start, words.keys(word)
	}
	key, known := keyOf(word[:end+1])
	if !known {
		return 0, nil
	}
	start += max(end, strings.LastIndexByte(word, ',')) + 1
	typed := strings.ToLower(before[start:])
	var inside []string
	for _, value := range words[key] {
		if len(options) == mostOptions {
			break
		}
		if at := strings.Index(strings.ToLower(value), typed); at >= 0 {
			spelt := strings.TrimPrefix(model.Term(model.KeyNode, value).String(), "node:") // quoted if need be
			if at == 0 {
				options = append(options, spelt)
			} else if len(inside) < mostOptions {
				inside = append(inside, spelt)
			}
		}
	}
	if options = append(options, inside...); len(options) == 1 && options[0] == before[start:] {
		return 0, nil
	}
	return start, options
}

func (words vocabulary) keys(typed string) []string {
	var keys, fields []string
	for key := range words {
		spelt := strings.TrimSuffix(model.Term(key, "x").String(), "x")
		if _, isField := key.Field(); isField && typed != "" && strings.HasPrefix(spelt, typed) {
			fields = append(fields, spelt)
		} else if !isField && strings.HasPrefix(spelt, typed) {
			keys = append(keys, spelt)
		}
	}
	slices.Sort(keys)
	slices.Sort(fields)
	return append(keys, fields...)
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
