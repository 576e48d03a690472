package match

import (
	"fmt"
	"slices"
	"strings"

	"braid/index/internal/bitset"
	"braid/index/internal/chunk"
	"braid/index/internal/columns"
	"braid/index/internal/names"
	"braid/index/internal/pods"
	"braid/model"
)

// shortestUID is how much of a UID names it.
const shortestUID = 8

// warnUnknown says that a value names nothing, and which of the known names are nearest to it.
func (f *filter) warnUnknown(key model.Key, value string, known []string) {
	warning := fmt.Sprintf("%s names nothing in this bundle", model.Term(key, value))
	if nearest := names.Nearest(value, known); len(nearest) > 0 {
		warning += "; the nearest are " + strings.Join(nearest, ", ")
	}
	f.warn(warning)
}

func (f *filter) warn(warning string) {
	if !slices.Contains(f.warnings, warning) {
		f.warnings = append(f.warnings, warning)
	}
}

// mark tests each of n items against each value, and warns of the values that pass none.
func (f *filter) mark(key model.Key, values []string, n int, name func(i int) string, matcher func(value string) func(i int) bool) []bool {
	marked := make([]bool, n)
	for _, value := range values {
		matches, found := matcher(value), false
		for i := range marked {
			if matches(i) {
				marked[i], found = true, true
			}
		}
		if !found && !f.quiet {
			known := make([]string, n)
			for i := range known {
				known[i] = name(i)
			}
			f.warnUnknown(key, value, known)
		}
	}
	return marked
}

func (f *filter) byOrigin(key model.Key, values []string, within bitset.Set, facet columns.Facet, matcher func(string) func(*columns.Origin) bool) (bitset.Set, error) {
	wantsSubsystem := slices.ContainsFunc(values, func(v string) bool { return strings.Contains(v, "/") })
	if facet == columns.BySubsystem && !wantsSubsystem {
		facet = columns.ByComponent
	}
	name := func(i int) string { return f.ShortNode(f.Origins[i].Name(facet)) }
	marked := f.mark(key, values, len(f.Origins), name, func(value string) func(int) bool {
		matches := matcher(value)
		return func(i int) bool { return matches(&f.Origins[i]) }
	})
	return f.matchOrigins(within, func(i uint32) bool { return marked[i] })
}

func (f *filter) node(values []string, within bitset.Set) (bitset.Set, error) {
	return f.byOrigin(model.KeyNode, values, within, columns.ByNode, func(value string) func(*columns.Origin) bool {
		matched := map[string]bool{"": value == ""}
		for _, node := range names.MatchNodes(value, f.Nodes) {
			matched[node] = true
		}
		return func(o *columns.Origin) bool { return matched[o.Node] }
	})
}

func matchesComponent(value string) func(*columns.Origin) bool {
	whole := names.NewGlob(value)
	program, subsystem, divided := strings.Cut(value, "/")
	programGlob, subsystemGlob := names.NewGlob(program), names.NewGlob(subsystem)
	return func(o *columns.Origin) bool {
		return whole.Match(o.Component) || divided && programGlob.Match(o.Component) && subsystemGlob.Match(o.Subsystem)
	}
}

func matchesContainer(value string) func(*columns.Origin) bool {
	glob := names.NewGlob(value)
	return func(o *columns.Origin) bool { return glob.Match(o.Container) }
}

// matchesSource takes a whole path, its tail, or a folder on it.
func matchesSource(value string) func(*columns.Origin) bool {
	value = strings.TrimSuffix(value, "/")
	globs := []names.Glob{names.NewGlob(value), names.NewGlob("*/" + value), names.NewGlob(value + "/*"), names.NewGlob("*/" + value + "/*")}
	return func(o *columns.Origin) bool {
		return slices.ContainsFunc(globs, func(g names.Glob) bool { return g.Match(o.Path) })
	}
}

// namespace tests the pod's, and where a record has no pod (an event about a deployment) its own.
func (f *filter) namespace(values []string, within bitset.Set) (bitset.Set, error) {
	podCount := len(f.Pods)
	name := func(i int) string {
		if i < podCount {
			return f.Pods[i].Namespace
		}
		return f.Origins[i-podCount].Namespace
	}
	marked := f.mark(model.KeyNamespace, values, podCount+len(f.Origins), name, func(value string) func(int) bool {
		glob := names.NewGlob(value)
		return func(i int) bool { return glob.Match(name(i)) }
	})
	byPod := columns.Verdicts(f.Pod, podCount+1, func(id pods.ID) bool { return id > 0 && marked[id-1] })
	podless := columns.Verdicts(f.Pod, podCount+1, func(id pods.ID) bool { return id == 0 })
	byOrigin := columns.Verdicts(f.Origin, len(f.Origins), func(i uint32) bool { return marked[podCount+int(i)] })
	return f.Scan(f.ctx, within, func(run chunk.Run) uint64 { return byPod(run) | podless(run)&byOrigin(run) })
}

func (f *filter) podName(values []string, within bitset.Set) (bitset.Set, error) {
	name := func(id int) string { return f.PodOf(pods.ID(id)).FullName() }
	marked := f.mark(model.KeyPod, values, len(f.Pods)+1, name, func(value string) func(int) bool {
		namespace, name, qualified := strings.Cut(value, "/")
		if !qualified {
			namespace, name = "*", value
		}
		namespaceGlob, nameGlob := names.NewGlob(namespace), names.NewGlob(name)
		return func(id int) bool {
			pod := f.PodOf(pods.ID(id))
			return (id > 0 || value == "") && nameGlob.Match(pod.Name) && namespaceGlob.Match(pod.Namespace)
		}
	})
	return f.matchPods(within, func(id pods.ID) bool { return marked[id] })
}

// uid selects the records of the pods, and those that only mention them.
func (f *filter) uid(values []string, within bitset.Set) (bitset.Set, error) {
	marked := make([]bool, len(f.Pods)+1)
	var strangers []string
	for _, value := range values {
		if value = strings.ReplaceAll(strings.ToLower(value), "_", "-"); !f.markUID(value, marked) {
			strangers = append(strangers, value)
		}
	}
	ids, err := f.matchPods(within, func(id pods.ID) bool { return marked[id] })
	for _, m := range f.Mentions {
		if marked[m.Pod] && within.Has(int(m.ID)) {
			ids.Add(int(m.ID))
		}
	}
	for _, value := range strangers {
		if err != nil {
			break
		}
		var found bitset.Set
		if found, err = f.strangeUID(value, within); found != nil {
			ids = ids.Or(found)
		}
	}
	return ids, err
}

func (f *filter) markUID(value string, marked []bool) (found bool) {
	if len(value) >= shortestUID {
		value += "*"
	}
	glob := names.NewGlob(value)
	for i := range f.Pods {
		if pod := &f.Pods[i]; pod.UID != "" && glob.Match(pod.UID) || slices.ContainsFunc(pod.Aliases, glob.Match) {
			marked[i+1], found = true, true
		}
	}
	return found
}

// strangeUID finds what grep would for a UID that no record says is a pod's.
func (f *filter) strangeUID(value string, within bitset.Set) (ids bitset.Set, err error) {
	term := model.Term(model.KeyUID, value)
	if len(value) < shortestUID && !strings.Contains(value, "*") {
		f.warn(fmt.Sprintf("%s names nothing: give at least %d characters of a UID", term, shortestUID))
		return nil, nil
	}
	ids, err = f.compileAndApply(model.Text(slices.Compact([]string{value, strings.ReplaceAll(value, "-", "_")})...), within)
	if slices.ContainsFunc(ids, func(word uint64) bool { return word != 0 }) {
		f.warn(fmt.Sprintf("%s is not known to be a pod's; these are the records that hold it", term))
		return ids, err
	}
	uids := make([]string, len(f.Pods))
	for i, pod := range f.Pods {
		uids[i] = pod.UID
	}
	f.warnUnknown(model.KeyUID, value, uids)
	return nil, err
}
