package kinds

import (
	"slices"
	"strings"
)

// pathDepth is how far above a file a folder may name its kind, as in Insights' config/pod/NAMESPACE/NAME.json.
const pathDepth = 3

var separators = strings.NewReplacer("-", "", "_", "")

// named finds the kind that a segment of a path names. Collectors write storage-classes.json and pvcs/.
func named(segment string) (Kind, bool) {
	stem, _, _ := strings.Cut(segment, ".")
	stem = separators.Replace(stem)
	kind, found := Lookup(stem)
	if !found {
		kind, found = Lookup(strings.TrimSuffix(stem, "s"))
	}
	return kind, found
}

// OfPath is the built-in kind that a file's path, or an object's selfLink, names; or "".
func OfPath(path string) string {
	segments := strings.Split(path, "/")
	last := len(segments) - 1
	// A folder outranks the file: pods/ingress.json lists the pods of the namespace "ingress".
	for _, i := range [pathDepth]int{last - 1, last, last - 2} {
		if i < 0 || segments[i] == "namespaces" && i < last-1 || i > 0 && i < last && segments[i-1] == "namespaces" {
			continue
		}
		if kind, found := named(segments[i]); found {
			return kind.Name
		}
	}
	return ""
}

// NamespaceOfPath is the namespace of a list of a kind, from the three ways in which collectors file one:
// namespaces/NAMESPACE/.../pods.yaml, pods/NAMESPACE.json and NAMESPACE/pods.json. It is "" where the path does not say.
func NamespaceOfPath(path, kind string) string {
	if builtIn, found := Lookup(kind); found && !builtIn.Namespaced {
		return ""
	}
	segments := strings.Split(path, "/")
	last := len(segments) - 1
	if i := slices.Index(segments, "namespaces"); i >= 0 && i+1 < last {
		return segments[i+1]
	}
	if last == 0 {
		return ""
	}
	if folder, found := named(segments[last-1]); found && folder.Name == kind {
		stem, _, _ := strings.Cut(segments[last], ".")
		return stem
	}
	return segments[last-1]
}
