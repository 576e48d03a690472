package listing

import (
	"strconv"
	"strings"

	"braid/index/internal/objects"
)

// Follow gives the scalars at a JSONPath, of the sort that printer columns use:
//
//	.status.conditions[?(@.type=="Ready")].status    .spec.rules[*].host    .spec.ports[0].port    .metadata.labels.a\.b/c
//
// kubectl's library wants a tree of the whole object, and the definitions of a bundle use no more than this.
func Follow(v objects.Value, path string) (found []string) {
	path = strings.TrimPrefix(path, ".")
	if path == "" {
		if text := v.Str(); text != "" {
			return []string{text}
		}
		return v.Strings()
	}
	if path[0] != '[' {
		key, rest := cutKey(path)
		return Follow(v.Get(key), rest)
	}
	subscript, rest, _ := strings.Cut(path[1:], "]")
	if key := strings.Trim(subscript, `'"`); key != subscript {
		return Follow(v.Get(strings.ReplaceAll(key, `\.`, ".")), rest)
	}
	i := 0
	for item := range v.Items {
		if selects(subscript, i, item) {
			found = append(found, Follow(item, rest)...)
		}
		i++
	}
	return found
}

func cutKey(path string) (key, rest string) {
	end := 0
	for end < len(path) && (path[end] != '.' && path[end] != '[' || end > 0 && path[end-1] == '\\') {
		end++
	}
	return strings.ReplaceAll(path[:end], `\.`, "."), path[end:]
}

func selects(subscript string, i int, item objects.Value) bool {
	test, isFilter := strings.CutPrefix(subscript, "?(@")
	if !isFilter {
		return subscript == "*" || subscript == strconv.Itoa(i)
	}
	path, want, _ := strings.Cut(strings.TrimSuffix(test, ")"), "==")
	return strings.Join(Follow(item, strings.TrimSpace(path)), ",") == strings.Trim(want, ` '"`)
}
