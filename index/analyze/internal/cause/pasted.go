package cause

import (
	"regexp"
	"slices"
	"strings"

	"braid/index"
	"braid/index/analyze/internal/matching"
	"braid/index/internal/names"
	"braid/model"
)

// command is a line at which someone ran kubectl. Its group is the verb and the arguments.
var command = regexp.MustCompile(`^(?:\S{0,40}[ \w~/.-]{0,60}\]?[$#>%❯] *)?(?:sudo )?(?:k3s |microk8s[ .])?(?:kubectl|oc|k) (.*)`)

// pastedTails gives the ends, latest first, of the logs that belong to no pod or node, such as one pasted under a pod's
// description. own are those under a "kubectl logs" that names the pod, and unnamed those that do not say whose they are.
// Where the bundle has other logs, or many such, it finds nothing.
func pastedTails(at *matching.Cursor, pod model.Pod) (own, unnamed [][]index.Row) {
	const mostLogs, longestPaste = 3, 2000
	stray := at.Select(model.And(matching.OfKind(model.KindLog), model.Term(model.KeyPod, ""), model.Term(model.KeyNode, "")))
	sources := stray.Groups(index.BySource)
	if len(sources) > mostLogs || stray.Len() < at.Logs().Len() {
		return nil, nil
	}
	for _, source := range sources {
		var rows []index.Row
		for i := stray.Len() - 1; i >= 0 && len(rows) < longestPaste; i-- {
			if at.Index.Header(stray.Row(i)).Source == source.Name {
				rows = append(rows, stray.Row(i))
			}
		}
		// The logs of several commands overlap in time, so only the order of the lines tells them apart.
		lines := map[index.Row]int{}
		for _, row := range rows {
			lines[row] = int(at.At(row).Record().Line)
		}
		slices.SortStableFunc(rows, func(a, b index.Row) int { return lines[b] - lines[a] })
		var tail []index.Row
		for _, row := range rows {
			ran := command.FindStringSubmatch(at.At(row).Record().Message)
			if ran == nil {
				tail = append(tail, row)
				continue
			}
			switch arguments := strings.Fields(ran[1]); {
			case len(tail) == 0:
			case !slices.Contains(arguments, "logs"):
				unnamed = append(unnamed, tail)
			case slices.ContainsFunc(arguments, func(word string) bool { return namesPod(word, pod) }):
				own = append(own, tail)
			}
			tail = nil
		}
		if len(tail) > 0 {
			unnamed = append(unnamed, tail)
		}
	}
	return own, unnamed
}

// namesPod reports whether an argument of kubectl logs is the pod, another replica, or their workload: "deploy/cart", "app=cart".
func namesPod(argument string, pod model.Pod) bool {
	name := argument[strings.LastIndexAny(argument, "/=")+1:]
	return name == pod.Name || names.Workload(model.Pod{Name: name}) == names.Workload(pod) && (name != argument || name != names.Workload(pod))
}
