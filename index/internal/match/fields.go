package match

import (
	"slices"
	"strings"

	"braid/index/internal/fields"
	"braid/index/internal/names"
	"braid/index/internal/needle"
	"braid/model"
)

func fieldTest(name string, values []string) *textTest {
	globs, texts := make([]names.Glob, len(values)), make([][]string, len(values))
	for i, value := range values {
		globs[i] = names.NewGlob(value)
		texts[i] = slices.Concat(strings.Split(name, "."), globs[i].Parts())
	}
	return &textTest{Filter: needle.Holding(texts...), field: func(r *model.Record) bool {
		value, ok := fields.Value(r, name)
		return ok && slices.ContainsFunc(globs, func(g names.Glob) bool { return g.Match(value) })
	}}
}
