package fields

import (
	"slices"
	"strings"
)

// Words says which records are worth decoding for a field: one that has it, with a value that holds
// the parts, has in its raw bytes all the words of one of the lists. They are for needle.Holding.
func Words(name string, parts ...string) [][]string {
	lists := [][]string{slices.Concat(strings.Split(name, "."), parts)}
	switch {
	case name == "latency":
		lists = append(lists, []string{"stageTimestamp"})
	case name == "duration":
		lists = append(lists, []string{"HTTP"})
	case slices.Contains(accessNames, name):
		lists = append(lists, slices.Concat([]string{"HTTP"}, parts))
	}
	return lists
}
