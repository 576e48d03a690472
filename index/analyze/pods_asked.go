package analyze

import (
	"slices"
	"strings"

	"braid/model"
)

// PodsAskedFor leaves out the pods that a uid: term brings in only because a record of theirs mentions that UID.
func PodsAskedFor(found []Pod, query model.Query) []Pod {
	for _, term := range query.Terms() {
		if term.Key != model.KeyUID || strings.Contains(term.String(), "*") {
			continue
		}
		named := slices.DeleteFunc(slices.Clone(found), func(p Pod) bool {
			uids := " " + p.UID + " " + strings.Join(p.Aliases, " ")
			return !slices.ContainsFunc(term.Values, func(start string) bool { return strings.Contains(uids, " "+strings.ToLower(start)) })
		})
		if len(named) > 0 {
			found = named
		}
	}
	return found
}
